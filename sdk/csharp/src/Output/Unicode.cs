using System.Text;

namespace Tickscope.Internal
{
    /// <summary>
    /// Half an emoji is not Unicode, and is logged as U+FFFD. Names must be compared as they are logged.
    /// </summary>
    static class Unicode
    {
        public static string Mended(string text)
        {
            for (int i = 0; text != null && i < text.Length; i++)
            {
                if (!char.IsSurrogate(text[i])) continue;
                if (!char.IsSurrogatePair(text, i++)) return Encoding.UTF8.GetString(Encoding.UTF8.GetBytes(text));
            }
            return text;
        }

        public static Id Mended(Id id) => id.Text == null ? id : (Id)Mended(id.Text);
    }
}
