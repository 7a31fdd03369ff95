// Games in real Phaser, for phaser.test.js. It runs in the browser.
/* global Phaser */
import { recordArcade, recordMatter } from "tickscope";

/** Frames of no step, of one, and of several. */
const frameLengths = [16.7, 5, 16.7, 52, 9, 16.7, 34];

function tileLayer(scene, data) {
  scene.textures.createCanvas("tiles", 64, 32);
  const map = scene.make.tilemap({ data, tileWidth: 32, tileHeight: 32 });
  return map.createLayer(0, map.addTilesetImage("tiles"), 0, 400).setCollision([1]);
}

const block = (scene, x, y, w, h, isStatic = false) =>
  scene.physics.add.existing(scene.add.rectangle(x, y, w, h), isStatic);

/** Each builds a scene, and may return what to do before each frame. */
const arcadeScenes = {
  platformer(scene) {
    const { physics } = scene;
    const layer = tileLayer(scene, [
      [0, 0, 0, 0, 0, 0, 1, 1],
      [1, 1, 1, 1, 1, 1, 1, 1],
      [1, 1, 1, 1, 1, 1, 1, 1],
    ]);
    const player = block(scene, 50, 300, 21, 41).setName("player");
    player.body.setCollideWorldBounds(true).setVelocityX(80);
    const ball = block(scene, 400, 100, 40, 40).setName("ball");
    ball.body.setCircle(15, 5, 10).setBounce(0.6).setCollideWorldBounds(true).setAngularVelocity(90);
    const ledge = block(scene, 400, 300, 200, 20, true);
    const oneWay = block(scene, 700, 450, 100, 10, true);
    oneWay.body.checkCollision.down = false;
    const jumper = block(scene, 700, 580, 20, 40);
    jumper.body.setCollideWorldBounds(true).setVelocityY(-600);
    const lift = block(scene, 560, 500, 60, 10);
    lift.body.setImmovable(true).setAllowGravity(false).setVelocityY(-20);
    const rider = block(scene, 560, 470, 20, 20);
    // No collider stops these two on the ledge.
    block(scene, 350, 200, 20, 20).body.setCollideWorldBounds(true);
    const coin = block(scene, 450, 200, 20, 20);
    coin.body.setCollideWorldBounds(true);
    physics.add.overlap(coin, ledge);
    const bullets = physics.add.group({ allowGravity: false, maxSize: 2 });
    physics.add.collider(player, layer);
    physics.add.collider([ball, jumper], [ledge, oneWay]);
    physics.add.collider(rider, lift);
    physics.add.collider(bullets, layer, (bullet) => bullet.disableBody(true, true));
    return (frame) => {
      if (frame % 30 === 10) bullets.get(0, 0)?.enableBody(true, 16, 320, true, true).setVelocityY(400);
      if (frame === 150) ball.setPosition(100, 50);
      if (frame === 200) coin.destroy();
    };
  },

  changes(scene, note) {
    const layer = tileLayer(scene, [
      [1, 1, 1],
      [1, 1, 1],
    ]).setName("level");
    const sprite = block(scene, 300, 100, 20, 40).setName("hero");
    sprite.body.setAllowGravity(false);
    scene.physics.add.collider(sprite, layer);
    const changes = {
      10: () => sprite.body.setSize(10, 30),
      20: () => sprite.setScale(2),
      30: () => sprite.body.setCircle(8),
      40: () => layer.removeTileAt(0, 0),
      50: () => sprite.body.setImmovable(true),
    };
    return (frame) => changes[frame] && (changes[frame](), note());
  },

  tunnelling(scene) {
    const [wall, bullet] = [block(scene, 425, 300, 4, 200, true), block(scene, 100, 300, 4, 4)];
    bullet.body.setAllowGravity(false).setVelocityX(3000).setCollideWorldBounds(true);
    return () => scene.physics.collide(bullet, wall);
  },

  topDown(scene) {
    scene.physics.world.gravity.y = 0;
    const walls = [
      [400, 200],
      [400, 400],
    ].map(([x, y]) => block(scene, x, y, 100, 20, true));
    const players = scene.physics.add.group({ collideWorldBounds: true, bounceX: 1, bounceY: 1 });
    for (let i = 0; i < 6; ++i)
      players.create(100 + 120 * i, 300 + 7 * i).setVelocity(150 - 70 * i, 90 * (i % 3) - 100);
    scene.physics.add.collider(players, players);
    scene.physics.add.collider(players, walls);
    const bullet = block(scene, 400, 100, 4, 4);
    bullet.body.setVelocityX(900);
    return () => bullet.x > 900 && bullet.destroy();
  },

  targets(scene) {
    block(scene, 200, 300, 81, 41, true);
    block(scene, 600, 300, 60, 60).body.setCircle(25, 10, 4).setAllowGravity(false);
    block(scene, 1000, 300, 30, 50)
      .setScale(2)
      .setAngle(30)
      .body.setSize(20, 20)
      .setOffset(3, 9)
      .setAllowGravity(false);
  },
};

const matterScenes = {
  ordinary({ matter, add }) {
    matter.world.setBounds(0, 0, 800, 600);
    for (let i = 0; i < 4; ++i) matter.add.rectangle(200, 580 - 40 * i, 40, 40);
    matter.add.gameObject(add.rectangle(400, 500, 80, 30), { chamfer: { radius: 14 }, angle: 0.4 });
    const sprite = matter.add.image(600, 300, "__DEFAULT").setCircle(20).setBounce(0.5).setVelocityX(-1);
    matter.add.worldConstraint(matter.add.circle(500, 100, 15), 100, 1, { pointA: { x: 400, y: 100 } });
    return (frame) => {
      if (frame === 200) sprite.setScale(1.5);
      if (frame === 250) sprite.destroy();
    };
  },

  tunnelling({ matter }) {
    matter.world.setGravity(0, 0);
    matter.add.rectangle(425, 300, 4, 200, { isStatic: true });
    matter.body.setVelocity(matter.add.circle(100, 300, 3, { frictionAir: 0 }), { x: 50, y: 0 });
  },
};

const itemsOf = (set) => (Array.isArray(set.entries) ? set.entries : [...set]);
const arcadeBodies = ({ world }) =>
  [...itemsOf(world.bodies), ...itemsOf(world.staticBodies)].filter((body) => body.enable);

/** Phaser's Arcade has no ray cast, so this goes by its geometry of each body. */
function cast(bodies, { origin, direction, range }) {
  const line = new Phaser.Geom.Line(origin.x, origin.y, origin.x + direction.x * range, origin.y + direction.y * range);
  const { GetLineToCircle, GetLineToRectangle } = Phaser.Geom.Intersects;
  const hits = bodies.flatMap((body) => {
    const points = body.isCircle
      ? GetLineToCircle(line, new Phaser.Geom.Circle(body.center.x, body.center.y, body.halfWidth))
      : GetLineToRectangle(line, new Phaser.Geom.Rectangle(body.x, body.y, body.width, body.height));
    return points.map(({ x, y }) => [body, Math.hypot(x - origin.x, y - origin.y)]);
  });
  return hits.sort((a, b) => a[1] - b[1])[0];
}

/** Plays a scene until it is stopped. It gives the log, and the game's own poses after each step. */
export async function play({ physics, name, frames, isRecorded = true, shots = [] }) {
  const result = { ticks: [], changes: [], warnings: [], stepsInFrames: [] };
  let rec, scene, closed, eachFrame, created;
  const isArcade = physics === "arcade";
  const arcadeRow = ({ position: { x, y }, halfWidth, halfHeight, velocity }) => [
    x + halfWidth,
    y + halfHeight,
    0,
    velocity.x,
    velocity.y,
  ];
  const keepPoses = () =>
    result.ticks.push(
      isArcade
        ? arcadeBodies(scene.physics).map((body) => [body, arcadeRow(body)])
        : scene.matter.world.getAllBodies().map((body) => [body, [body.position.x, body.position.y, body.angle]]),
    );
  const isCreated = new Promise((resolve) => (created = resolve));
  const game = new Phaser.Game({
    type: Phaser.CANVAS,
    width: 800,
    height: 600,
    banner: false,
    audio: { noAudio: true },
    // Matter's runner leaves steps out when they take too long by the real clock.
    physics: {
      default: physics,
      arcade: { gravity: { y: 900 } },
      matter: { runner: { maxFrameTime: 1e6, frameDeltaSmoothing: false } },
    },
    scene: {
      create() {
        scene = this;
        game.loop.raf.start = () => {};
        eachFrame = (isArcade ? arcadeScenes : matterScenes)[name](this, () =>
          result.changes.push(result.ticks.length),
        );
        const options = { onWarning: (message) => result.warnings.push(message) };
        if (isRecorded)
          rec = isArcade
            ? recordArcade(this.physics.world, null, options)
            : recordMatter(this.matter.world.engine, null, options);
        this.events.once("shutdown", () => (closed = rec?.close()));
        keepPoses();
        if (isArcade) this.physics.world.on("worldstep", keepPoses);
        else this.matter.world.on("afterupdate", keepPoses);
        created();
      },
      update() {
        eachFrame?.(result.stepsInFrames.length);
      },
    },
  });
  await isCreated;
  game.loop.stop();
  let time = 1000;
  const frame = (delta) => game.headlessStep((time += delta), delta);
  for (let i = 0; i < frames; ++i) {
    const before = result.ticks.length;
    frame(frameLengths[i % frameLengths.length]);
    result.stepsInFrames.push(result.ticks.length - before);
  }
  result.hits = shots.map((shot) => {
    const shooter = block(scene, 0, -500, 1, 1);
    rec.shot({ ...shot, shooter });
    const hit = cast(arcadeBodies(scene.physics), shot);
    return hit ? [rec.id(hit[0].gameObject), hit[1]] : null;
  });
  result.ticks = result.ticks.map((tick) => tick.map(([body, row]) => [rec?.id(body), row]));
  scene.scene.stop();
  frame(16);
  frame(16);
  result.log = await (await closed)?.text();
  game.destroy(true);
  frame(16);
  return result;
}
