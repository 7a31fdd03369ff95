using System;
using Tickscope.Internal;

namespace Tickscope
{
    // The calls that say what happened in the present tick, but for shots.
    public sealed partial class GameRecorder
    {
        long confirmed = -1;
        long confirmedInLog = -1;

        /// <summary>
        /// Logs a message as it leaves for the peer of that name. Its other end must give the same kind and key.
        /// </summary>
        public void Send(string to, string kind, Id key, int? bytes = null, double? timeMs = null) =>
            Message("send", "to", to, kind, key, bytes, timeMs);

        /// <summary>Logs a message as it arrives from the peer of that name.</summary>
        public void Receive(string from, string kind, Id key, int? bytes = null, double? timeMs = null) =>
            Message("receive", "from", from, kind, key, bytes, timeMs);

        /// <summary>
        /// Logs an input of the present tick. In a rollback game, say whose it is, and if it is a guess.
        /// </summary>
        public void Input(Value action, Id player = default(Id), bool predicted = false) =>
            Input(action, null, player, predicted);

        /// <summary>The same for an input with several parts.</summary>
        public void Input(Values action, Id player = default(Id), bool predicted = false) =>
            Input(default(Value), action, player, predicted);

        /// <summary>Says that every input before this tick is final.</summary>
        public void Confirm(long tick)
        {
            using (Enter())
            {
                if (IsStopped || isAstray) return;
                if (tick >= 0 && tick < Log.MostTick) confirmed = tick;
                else warnings.LeftOut("confirm", "a tick must be from 0 to 2^53", log.Tick);
                // As a log's first record, it would be taken for the log's first tick.
                if (log.HasStarted && !isListing) WriteConfirm();
            }
        }

        /// <summary>Logs that an input moved a body which a client predicts. Both sides call it.</summary>
        /// <param name="body">The body that moved.</param>
        /// <param name="seq">The input's number. Null, on the server, for a step that had no input.</param>
        /// <param name="state">All that carries over to the next step. Its "x" and "y" are the body's position.</param>
        /// <param name="input">What the player pressed.</param>
        /// <param name="dtMs">The step's length.</param>
        /// <param name="replay">True when a client steps that input again, after a correction.</param>
        public void Step(Id body, long? seq, Values state, Values input = null, double? dtMs = null,
            bool replay = false)
        {
            using (Enter())
            {
                if (IsStopped) return;
                Draft draft = log.Begin("step").Key("id").Id(body);
                WriteSeq(draft, seq);
                input?.WriteTo(draft.Key("input"));
                CommitWithState(draft.Duration("dt_ms", dtMs).Flag("replay", replay), state);
            }
        }

        /// <summary>
        /// The client took the server's word on a body as of input <paramref name="seq"/>, and holds this state before
        /// any replay.
        /// </summary>
        public void Correct(Id body, long seq, Values state)
        {
            using (Enter())
            {
                if (!IsStopped) CommitWithState(WriteSeq(log.Begin("correct").Key("id").Id(body), seq), state);
            }
        }

        /// <summary>On the server, something other than a step set a body's state.</summary>
        public void Override(Id body, Values state, string why = null)
        {
            using (Enter())
            {
                if (!IsStopped) CommitWithState(log.Begin("override").Key("id").Id(body).Optional("why", why), state);
            }
        }

        /// <summary>Logs a note on the present tick.</summary>
        public void Mark(string text)
        {
            using (Enter())
            {
                if (IsStopped) return;
                log.Begin("mark").Key("text").Text(text);
                log.Commit();
            }
        }

        /// <summary>
        /// Logs debug drawing in the named layer, which shows for this many ticks. A colour is 0xRRGGBB.
        /// </summary>
        public void Draw(string layer, DrawItem item, int? color = null, int ticks = 1)
        {
            using (Enter())
            {
                if (IsStopped) return;
                Draft draft = log.Begin("draw").Key("layer").Text(layer).Count("ticks", ticks).Raw(",\"items\":[{");
                try
                {
                    item.WriteTo(draft);
                }
                catch (Exception cause) // From the game's own list.
                {
                    draft.Require(false, cause.GetType().Name);
                }
                if (color.HasValue) draft.Key("color").Raw("\"#").Hex((ulong)(color.Value & 0xffffff), 6).Raw('"');
                draft.Raw("}]");
                log.Commit();
            }
        }

        void Message(string type, string end, string peer, string kind, Id key, int? bytes, double? timeMs)
        {
            using (Enter())
            {
                if (IsStopped) return;
                timeMs = Now(timeMs);
                Draft draft = log.Begin(type).Require(!string.IsNullOrEmpty(peer), "it needs the other peer's name");
                draft.Time("time_ms", timeMs).Key(end).Name(peer).Key("kind").Name(kind).Key("key").Id(key)
                    .Count("bytes", bytes);
                log.Commit();
            }
        }

        void Input(Value action, Values parts, Id player, bool predicted)
        {
            using (Enter())
            {
                if (IsStopped || isAstray) return;
                Draft draft = log.Begin("input").Optional("player", player).Flag("predicted", predicted)
                    .Raw(",\"actions\":[");
                draft.Require(parts == null || !parts.IsSpawnAction,
                    "\"def\" is Tickscope's own name where \"do\" is \"spawn\"");
                if (parts != null) parts.WriteTo(draft);
                else action.WriteTo(draft);
                draft.Raw(']');
                log.Commit();
            }
        }

        void WriteConfirm()
        {
            if (confirmed == confirmedInLog) return;
            log.Begin("confirm", confirmed);
            if (log.Commit()) confirmedInLog = confirmed;
        }

        static Draft WriteSeq(Draft draft, long? seq)
        {
            draft.Require(!(seq < -Log.MostTick || seq > Log.MostTick), "its seq is beyond 2^53").Key("seq");
            return seq.HasValue ? draft.Integer(seq.Value) : draft.Raw("null");
        }

        void CommitWithState(Draft draft, Values state)
        {
            draft.Require(state != null, "its state is null");
            state?.WriteTo(draft.Key("state"));
            log.Commit();
        }
    }
}
