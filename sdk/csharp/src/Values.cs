using System.Collections.Generic;
using Tickscope.Internal;

namespace Tickscope
{
    /// <summary>
    /// Named values: an input, or a body's state. The recorder copies them, so keep one and set it again for each call.
    /// </summary>
    public sealed class Values
    {
        readonly List<string> names = new List<string>();
        readonly List<Value> values = new List<Value>();

        /// <summary>Sets a value, which stays until it is set again or cleared. Returns this, for the next.</summary>
        public Values Set(string name, Value value)
        {
            name = Unicode.Mended(name);
            int index = names.IndexOf(name);
            if (index >= 0)
            {
                values[index] = value;
                return this;
            }
            names.Add(name);
            values.Add(value);
            return this;
        }

        /// <summary>Removes every value. Returns this.</summary>
        public Values Clear()
        {
            names.Clear();
            values.Clear();
            return this;
        }

        /// <summary>Tickscope would read it as its own action, whose "def" must be a body.</summary>
        internal bool IsSpawnAction
        {
            get
            {
                int verb = names.IndexOf("do");
                return verb >= 0 && values[verb].Text == "spawn" && names.Contains("def");
            }
        }

        internal void WriteTo(Draft draft)
        {
            draft.Raw('{');
            for (int i = 0; i < names.Count; i++) values[i].WriteTo(draft.Comma().Text(names[i]).Raw(':'));
            draft.Raw('}');
        }
    }
}
