using System;
using System.Threading;

namespace Tickscope.Internal
{
    /// <summary>
    /// A ring of bytes, for one thread that adds and one that takes. Neither ever waits for the other.
    /// </summary>
    sealed class ByteQueue
    {
        readonly byte[] ring;
        long start;
        long end;

        public ByteQueue(int capacity)
        {
            ring = new byte[capacity];
        }

        public int Capacity => ring.Length;

        /// <summary>How many bytes were ever removed.</summary>
        public long Start => Volatile.Read(ref start);

        /// <summary>How many bytes were ever added.</summary>
        public long End => Volatile.Read(ref end);

        public int Room => ring.Length - (int)(End - Start);

        /// <summary>There must be room.</summary>
        public void Add(byte[] bytes, int count)
        {
            int at = (int)(end % ring.Length), first = Math.Min(count, ring.Length - at);
            Buffer.BlockCopy(bytes, 0, ring, at, first);
            if (first < count) Buffer.BlockCopy(bytes, first, ring, 0, count - first);
            Volatile.Write(ref end, end + count);
        }

        public void Copy(long from, byte[] to, int count)
        {
            int at = (int)(from % ring.Length), first = Math.Min(count, ring.Length - at);
            Buffer.BlockCopy(ring, at, to, 0, first);
            Buffer.BlockCopy(ring, 0, to, first, count - first);
        }

        public void RemoveBefore(long position) => Volatile.Write(ref start, position);
    }
}
