using System;
using System.IO;

namespace Tickscope.Internal
{
    /// <summary>Where a log goes.</summary>
    interface ISink : IDisposable
    {
        /// <summary>
        /// Returns null once the bytes are stored, or else why to try them again. A final failure is thrown.
        /// </summary>
        string Write(byte[] bytes, int count);
    }

    sealed class FileSink : ISink
    {
        readonly FileStream file;

        public FileSink(string path)
        {
            if (path.Length == 0) throw new IOException("the recorder needs a path or a collector's URL");
            Directory.CreateDirectory(Path.GetDirectoryName(Path.GetFullPath(path)) ?? path);
            file = new FileStream(path, FileMode.Create, FileAccess.Write, FileShare.Read, bufferSize: 1);
        }

        public string Write(byte[] bytes, int count)
        {
            file.Write(bytes, 0, count);
            file.Flush();
            return null;
        }

        public void Dispose() => file.Dispose();
    }
}
