using System;

namespace Tickscope.Internal
{
    /// <summary>A log's first record, from the options. A wrong option gets a warning, and its default.</summary>
    sealed class Header
    {
        static readonly string[] Roles = { "server", "client", "peer" };
        static readonly string[] TimeSources = { "view", "full-rtt", "half-rtt", "none" };

        public Header(RecorderOptions options, Warnings warnings)
        {
            var draft = new Draft().Raw("{\"type\":\"header\",\"format\":\"tickscope\",\"version\":2");
            var part = new Draft();
            Func<string, bool> add = option =>
            {
                if (part.Problem == null) draft.Raw(part.Bytes, part.Length);
                else warnings.Add("the option " + option + " is passed over", part.Problem);
                return part.Problem == null;
            };

            part.Clear().Require(options.TickHz >= 0.01 && options.TickHz <= 100000, "it must be from 0.01 to 100,000");
            TickHz = add("TickHz") ? options.TickHz : 60;
            draft.Raw(",\"tick_hz\":").Double(TickHz);

            part.Clear().Raw(",\"units_per_meter\":").Double(options.UnitsPerMeter);
            part.Require(options.UnitsPerMeter >= 1e-9 && options.UnitsPerMeter <= 1e9, "it must be from 1e-9 to 1e9");
            add("UnitsPerMeter");

            if (options.Peer != null)
            {
                part.Clear().Require(!string.IsNullOrEmpty(options.Peer.Name), "it needs a name");
                Choice(part.Raw(",\"peer\":{\"name\":").Name(options.Peer.Name).Key("role"), Roles,
                    (int)options.Peer.Role).Raw('}');
                if (add("Peer")) PeerName = options.Peer.Name;
            }
            if (options.Policy != null)
            {
                Write(part.Clear(), options.Policy);
                add("Policy");
            }
            Bytes = draft.Raw(options.YDown ? ",\"y_down\":true" : "")
                .Raw(",\"recorded_with\":\"tickscope-csharp\",\"ends\":true}\n").ToArray();
        }

        public byte[] Bytes { get; }
        public double TickHz { get; }
        public string PeerName { get; } = "game";

        static Draft Choice(Draft draft, string[] names, int index) =>
            index >= 0 && index < names.Length
                ? draft.Text(names[index]) : draft.Require(false, "an enum's value is not one of its own");

        static void Write(Draft draft, Policy policy)
        {
            Choice(draft.Raw(",\"policy\":{\"time\":"), TimeSources, (int)policy.Time);
            draft.Duration("max_rewind_ms", policy.MaxRewindMs).Duration("history_ms", policy.HistoryMs);
            draft.Duration("tolerance_ms", policy.ToleranceMs).Time("offset_ms", policy.OffsetMs);
            if (policy.Parts != null && policy.Parts.Count > 0)
            {
                draft.Key("parts").Raw('[');
                foreach (string name in policy.Parts) draft.Comma().Name(name);
                draft.Raw(']');
            }
            draft.Raw('}');
        }
    }
}
