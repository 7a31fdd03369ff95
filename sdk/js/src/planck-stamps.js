// Numbers that change with all that planck.js reads of a body's definition or of a joint.
/** @import { Fields } from "./internal.js" */
/** @import { Body } from "planck" */
import { mix } from "./alike.js";

/** @type {(stamp: number, point: { x: number, y: number }) => number} */
const mixPoint = (stamp, { x, y }) => mix(mix(stamp, x), y);

/** @param {Body} body */
export function stampOf(body) {
  const flags =
    +body.isDynamic() +
    2 * +body.isStatic() +
    4 * +!!body.isFixedRotation() +
    8 * +!!body.isBullet() +
    16 * +!!body.isSleepingAllowed() +
    32 * +!!body.isActive();
  let stamp = mix(mix(mix(flags, body.getLinearDamping()), body.getAngularDamping()), body.getGravityScale());
  stamp = mixPoint(mix(mix(stamp, body.getMass()), body.getInertia()), body.getLocalCenter());
  for (let fixture = body.getFixtureList(); fixture; fixture = fixture.getNext()) {
    const filter =
      fixture.getFilterCategoryBits() ^
      Math.imul(fixture.getFilterMaskBits(), 31) ^
      (fixture.getFilterGroupIndex() << 9);
    stamp = mix(mix(mix(stamp, fixture.getDensity()), fixture.getFriction()), fixture.getRestitution());
    stamp = mix(stamp, (filter % 99991) + (fixture.isSensor() ? 0.5 : 0));
    /** @type {any} */
    const shape = fixture.getShape();
    if (shape.m_p) stamp = mixPoint(mix(stamp, shape.m_radius), shape.m_p);
    else if (shape.m_vertex1) stamp = mixPoint(mixPoint(stamp, shape.m_vertex1), shape.m_vertex2);
    else
      for (let i = 0; i < shape.m_count; ++i)
        stamp += (i + 1.37) * (shape.m_vertices[i].x + 0.61 * shape.m_vertices[i].y);
    if (shape.m_hasVertex0 || shape.m_hasPrevVertex) stamp = mixPoint(stamp, shape.m_vertex0 ?? shape.m_prevVertex);
    if (shape.m_hasVertex3 || shape.m_hasNextVertex) stamp = mixPoint(stamp + 1, shape.m_vertex3 ?? shape.m_nextVertex);
  }
  return stamp;
}

/** @type {(stamp: number, joint: Fields) => number} Each type has some of these properties. */
export function mixJoint(stamp, joint) {
  const flags = (joint.m_enableLimit ? 1 : 0) + (joint.m_enableMotor ? 2 : 0);
  stamp = mix(
    mix(stamp, flags),
    joint.m_motorSpeed ?? joint.m_maxLength ?? joint.m_length ?? joint.m_ratio ?? joint.m_maxTorque ?? 0,
  );
  stamp = mix(stamp, joint.m_maxMotorTorque ?? joint.m_maxMotorForce ?? joint.m_maxForce ?? 0);
  stamp = mix(
    stamp,
    joint.m_lowerAngle ?? joint.m_lowerTranslation ?? joint.m_frequencyHz ?? joint.m_angularOffset ?? 0,
  );
  stamp = mix(
    stamp,
    joint.m_upperAngle ?? joint.m_upperTranslation ?? joint.m_dampingRatio ?? joint.m_correctionFactor ?? 0,
  );
  const point = joint.m_targetA ?? joint.m_linearOffset ?? joint.m_localAnchorA;
  if (point) stamp = mixPoint(stamp, point);
  return joint.m_localAnchorB ? mixPoint(stamp, joint.m_localAnchorB) : stamp;
}
