using System;
using System.Collections.Generic;
using System.Text.RegularExpressions;

namespace Tickscope.Internal
{
    /// <summary>
    /// Holds each kind of warning once, until the recorder is in a state in which the game may be called.
    /// </summary>
    sealed class Warnings
    {
        readonly Dictionary<string, HashSet<string>> seen = new Dictionary<string, HashSet<string>>();
        readonly Action<string> onWarning;
        List<string> due;

        public Warnings(Action<string> onWarning)
        {
            this.onWarning = onWarning ?? (message => Console.Error.WriteLine(message));
        }

        /// <summary>The first two make its kind, so they must not hold the game's values.</summary>
        public void Add(string subject, string problem, long tick = -1, Id body = default(Id), string outcome = "")
        {
            HashSet<string> problems;
            if (!seen.TryGetValue(subject, out problems)) seen[subject] = problems = new HashSet<string>();
            if (!problems.Add(problem)) return;
            string when = tick >= 0 ? FormattableString.Invariant($"at tick {tick}, ") : "";
            string id = body.ToString();
            string which = body.IsName ? " (body " + id.Substring(0, Math.Min(id.Length, 80)) + ")" : "";
            due = due ?? new List<string>();
            due.Add(Regex.Replace($"tickscope: {when}{subject}{outcome}: {problem}{which}", @"\p{Cc}", "\ufffd"));
        }

        public void LeftOut(string subject, string problem, long tick, Id body = default(Id)) =>
            Add(subject, problem, tick, body, " is left out");

        public List<string> Take()
        {
            List<string> taken = due;
            due = null;
            return taken;
        }

        public void Deliver(List<string> messages)
        {
            foreach (string message in messages)
            {
                try
                {
                    onWarning(message);
                }
                catch (Exception)
                {
                    // There is nobody left to tell.
                }
            }
        }
    }
}
