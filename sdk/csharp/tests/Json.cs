using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text.RegularExpressions;

namespace Tickscope.Tests
{
    /// <summary>Reads what the program prints. The two runtimes have no JSON reader in common.</summary>
    sealed class Json
    {
        static readonly Regex Token = new Regex(@"""(?:[^""\\]|\\.)*""|[\[\]{}]|[^\s,:\[\]{}]+");

        public List<Json> Items { get; } = new List<Json>();
        public Dictionary<string, Json> Members { get; } = new Dictionary<string, Json>();
        public string Written { get; private set; }

        public string Text => Written[0] == '"' ? Regex.Unescape(Written.Substring(1, Written.Length - 2)) : Written;
        public double Number => Written == "-0" || Written == "-0.0" ? -1 / double.PositiveInfinity : Parsed;
        public Json this[string name] => Members[name];
        public Json this[int index] => Items[index];

        double Parsed => double.Parse(Written, CultureInfo.InvariantCulture);

        public static Json Parse(string text) =>
            Read(new Queue<string>(Token.Matches(text).Cast<Match>().Select(match => match.Value)));

        static Json Read(Queue<string> tokens)
        {
            var json = new Json { Written = tokens.Dequeue() };
            if (json.Written != "[" && json.Written != "{") return json;
            while (tokens.Peek() != "]" && tokens.Peek() != "}")
            {
                if (json.Written == "[") json.Items.Add(Read(tokens));
                else json.Members.Add(Read(tokens).Text, Read(tokens));
            }
            tokens.Dequeue();
            return json;
        }
    }
}
