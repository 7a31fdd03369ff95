using System;
using System.Collections.Generic;
using Tickscope.Internal;

namespace Tickscope
{
    // The calls for attacks.
    public sealed partial class GameRecorder
    {
        /// <summary>Logs a client's own attack, at the world of its latest frame.</summary>
        /// <param name="attack">With the same shooter and key as the server's.</param>
        /// <param name="hit">What it hit on the screen, or Id.Miss. By default Tickscope casts the ray.</param>
        /// <param name="part">The hitbox that it hit.</param>
        /// <param name="hits">For an attack that may hit several.</param>
        public void Fire(Attack attack, Id hit = default(Id), string part = null, IReadOnlyList<Id> hits = null) =>
            LogAttack("fire", ref attack, new ShotSide { Hit = hit, Part = part, Hits = hits }, null);

        /// <summary>Logs an attack as the server judged it, in the present tick.</summary>
        /// <param name="attack">With the same shooter and key as the client's.</param>
        /// <param name="server">What the game decided.</param>
        /// <param name="client">What the shooter saw, if it tells the server and writes no log of its own.</param>
        public void Shot(Attack attack, ShotSide server, ShotSide? client = null) =>
            LogAttack("shot", ref attack, server, client);

        /// <summary>Logs that a projectile struck, on this side.</summary>
        /// <param name="key">Its attack's.</param>
        /// <param name="shooter">Its attack's.</param>
        /// <param name="hit">The body that it struck, or <see cref="Id.Miss"/>.</param>
        /// <param name="part">The hitbox that it struck.</param>
        /// <param name="pellet">Its attack's.</param>
        /// <param name="client">In a log that holds both sides of its shots: it was the shooter's own copy.</param>
        public void Hit(Id key, Id shooter, Id hit, string part = null, int? pellet = null, bool client = false)
        {
            using (Enter())
            {
                if (IsStopped || log.IsInGap) return;
                Draft draft = log.Begin("hit").Key("shooter").Id(shooter).Key("key").Id(key).Count("pellet", pellet);
                WriteHit(draft, hit.IsGiven ? hit : Id.Miss);
                draft.Optional("part", part).Flag("client", client);
                log.Commit();
            }
        }

        void LogAttack(string type, ref Attack attack, ShotSide side, ShotSide? client)
        {
            using (Enter())
            {
                if (IsStopped || log.IsInGap) return;
                double? now = Now(attack.TimeMs);
                Draft draft = log.Begin(type);
                try
                {
                    if (type == "fire")
                    {
                        draft.Time("time_ms", now).Key("shooter").Id(attack.Shooter).Key("key").Id(attack.Key);
                        WriteAttack(draft, ref attack, false);
                        WriteOutcome(draft, ref side);
                    }
                    else
                    {
                        WriteSpawned(draft.Time("now_ms", now).Key("shooter"), attack.Shooter);
                        draft.Duration("rtt_ms", attack.RttMs).Duration("interp_ms", attack.InterpMs);
                        WriteAttack(draft.Optional("key", attack.Key), ref attack, side.Refused != null);
                        WriteSide(draft.Key("server"), side, true);
                        if (client.HasValue) WriteSide(draft.Key("client"), client.Value, false);
                    }
                }
                catch (Exception cause) // From one of the game's own lists.
                {
                    draft.Require(false, cause.GetType().Name);
                }
                log.Commit();
            }
        }

        void WriteAttack(Draft draft, ref Attack attack, bool isRefused)
        {
            draft.Optional("weapon", attack.Weapon).Count("pellet", attack.Pellet).Flag("pierce", attack.Pierce);
            draft.Optional("projectile", attack.Projectile).Time("view_ms", attack.ViewMs).Count("mask", attack.Mask);
            WriteKnown(draft, "ignore", attack.Ignore);
            if (attack.Shape != null)
            {
                draft.Require(attack.Shape.Problem == null, attack.Shape.Problem)
                    .Require(attack.Shape.IsOnePiece, "its shape cannot be a group");
                attack.Shape.WriteTo(draft.Key("shape"));
            }
            // A server may well have refused it for a ray that makes no sense.
            bool isFinite =
                Draft.IsFinite((double)attack.Origin.X + attack.Origin.Y + attack.Direction.X + attack.Direction.Y);
            if (isRefused && (attack.Direction.IsZero || !isFinite)) return;
            WriteDirection(draft.Key("origin").Point(attack.Origin), attack.Direction);
            bool hasRange = (float)attack.Range.GetValueOrDefault() > 0;
            bool needsRange = attack.Shape == null && !attack.Projectile.IsName && !isRefused;
            draft.Require(hasRange || !needsRange, "a ray needs a range above 0");
            // Games give infinity, or float.MaxValue, for a ray with no end.
            if (hasRange) draft.Key("range").FiniteFloat(Math.Min(attack.Range.Value, 1e9));
            if (attack.Width != 0)
                draft.Require(attack.Width > 0, "its width must be 0 or more").Key("width").FiniteFloat(attack.Width);
        }

        static void WriteDirection(Draft draft, Vec2 direction) =>
            draft.Require(!direction.IsZero, "its direction is zero").Key("direction").Point(direction);

        void WriteSide(Draft draft, ShotSide side, bool isServer)
        {
            WriteOutcome(draft.Raw('{'), ref side);
            WriteKnown(draft, "absent", side.Absent);
            if (side.Poses != null) WritePoses(draft, side.Poses);
            if (isServer)
            {
                draft.Time("used_ms", side.UsedMs).Optional("refused", side.Refused);
                // Early in a match, a server that subtracts the latency asks for a tick before its first.
                if (side.UsedTick.HasValue) draft.Count("used_tick", Math.Max(side.UsedTick.Value, 0));
                draft.Require(!(side.UsedTick > Log.MostTick), "a tick must be from 0 to 2^53");
            }
            else
            {
                if (side.Origin.HasValue) draft.Key("origin").Point(side.Origin.Value);
                if (side.Direction.HasValue) WriteDirection(draft, side.Direction.Value);
            }
            draft.Raw('}');
        }

        void WriteOutcome(Draft draft, ref ShotSide side)
        {
            if (side.Hit.IsGiven) WriteHit(draft, side.Hit);
            draft.Optional("part", side.Part);
            if (side.Hits == null) return;
            draft.Key("hits").Raw('[');
            for (int i = 0; i < side.Hits.Count; i++) WriteSpawned(draft.Comma(), side.Hits[i]);
            draft.Raw(']');
        }

        void WritePoses(Draft draft, IReadOnlyList<BodyPose> poses)
        {
            draft.Key("poses").Raw('[');
            for (int i = 0; i < poses.Count; i++)
            {
                BodyPose pose = poses[i];
                Id id = Unicode.Mended(pose.Body);
                for (int j = 0; j < i; j++)
                    draft.Require(Unicode.Mended(poses[j].Body) != id, "a side has two poses for one body");
                if (bodies.WasSpawned(id))
                    draft.Comma().Raw('[').Id(id).NextPair(pose.Position).Raw(',').Float(pose.Angle).Raw(']');
            }
            draft.Raw("],\"shapes\":[");
            for (int i = 0; i < poses.Count; i++)
            {
                BodyPose pose = poses[i];
                if (pose.Shape == null || !bodies.WasSpawned(pose.Body)) continue;
                draft.Require(pose.Shape.Problem == null, pose.Shape.Problem).Comma().Raw("{\"id\":").Id(pose.Body)
                    .Raw(",\"shapes\":[");
                pose.Shape.WriteTo(draft);
                draft.Raw("]}");
            }
            draft.Raw(']');
        }

        void WriteHit(Draft draft, Id hit)
        {
            if (hit.IsName) WriteSpawned(draft.Key("hit"), hit);
            else draft.Key("hit").Raw("null");
        }

        Draft WriteSpawned(Draft draft, Id body) =>
            draft.Id(body).Require(bodies.WasSpawned(body),
                "no recent frame has had its shooter, or a body that it hit (a miss is Id.Miss)");

        /// <summary>For a list in which a body that is not recorded would have no effect.</summary>
        void WriteKnown(Draft draft, string key, IReadOnlyList<Id> ids)
        {
            if (ids == null) return;
            draft.Key(key).Raw('[');
            for (int i = 0; i < ids.Count; i++)
            {
                if (bodies.WasSpawned(ids[i])) draft.Comma().Id(ids[i]);
            }
            draft.Raw(']');
        }
    }
}
