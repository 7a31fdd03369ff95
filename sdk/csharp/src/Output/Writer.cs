using System;
using System.Diagnostics;
using System.Text.RegularExpressions;
using System.Threading;

namespace Tickscope.Internal
{
    /// <summary>The thread that prints what is queued, and writes it to a file or a collector.</summary>
    sealed class Writer
    {
        const int BatchBytes = CollectorSink.MostRequestBytes / Printer.MostGrowth;
        const int LongestWaitMs = 2000;

        readonly ByteQueue queue;
        readonly string target;
        readonly string peer;
        readonly Func<ISink, ISink> wrap;
        readonly bool isCollector;
        readonly byte[] batch = new byte[BatchBytes];
        readonly Printer printer = new Printer(BatchBytes);
        readonly Thread thread;
        volatile bool isClosing;
        volatile bool isAbandoned;
        volatile bool isAwaited;
        volatile bool isDelayLong;
        volatile string error;
        volatile string delay;

        public Writer(ByteQueue queue, string target, string peer, Func<ISink, ISink> wrap = null)
        {
            this.queue = queue;
            this.target = target ?? "";
            this.peer = peer;
            this.wrap = wrap ?? (sink => sink);
            isCollector = this.target.StartsWith("http://", StringComparison.OrdinalIgnoreCase) ||
                          this.target.StartsWith("https://", StringComparison.OrdinalIgnoreCase);
            thread = new Thread(Run) { IsBackground = true, Name = "Tickscope writer" };
            try
            {
                thread.Start();
            }
            catch (SystemException cause)
            {
                error = "cannot start a thread: " + cause.Message;
            }
        }

        /// <summary>Why it has stopped for good, or null.</summary>
        public string Error => error;

        /// <summary>Why it has been trying one batch for some seconds, or null.</summary>
        public string LongDelay => isDelayLong ? delay : null;

        // A URL's query may hold a token, which must stay out of the game's log.
        string Place => isCollector ? target.Split('?')[0] : "\"" + target + "\"";

        /// <summary>Waits for all that is queued by now.</summary>
        public bool Flush(TimeSpan timeout)
        {
            long end = queue.End, began = Stopwatch.GetTimestamp();
            while (queue.Start < end && error == null)
            {
                double waited = (double)(Stopwatch.GetTimestamp() - began) / Stopwatch.Frequency;
                if (timeout != Timeout.InfiniteTimeSpan && waited >= timeout.TotalSeconds) return false;
                isAwaited = true;
                Thread.Sleep(1);
            }
            return error == null;
        }

        public bool Close(TimeSpan timeout)
        {
            isClosing = true;
            if (Flush(timeout))
            {
                thread.Join();
                return error == null;
            }
            string cause = delay;
            error = error ?? $"the end of the log did not reach {Place} in time{(cause != null ? ": " : "")}{cause}";
            isAbandoned = true;
            return false;
        }

        void Run()
        {
            try
            {
                using (ISink sink = wrap(Open()))
                {
                    while (!isAbandoned && !(isClosing && queue.Start == queue.End))
                    {
                        if (WriteBatch(sink) < BatchBytes / 2) Pause(isCollector ? 100 : 10);
                    }
                }
            }
            catch (Exception cause) // One that left this thread would end the game.
            {
                error = error ?? "cannot write to " + Place + ": " + cause.Message;
            }
        }

        ISink Open()
        {
            if (isCollector) return new CollectorSink(new Uri(target), peer);
            if (Regex.IsMatch(target, @"^(wss?://|(localhost|[\d.]+):\d+(/|$))"))
                throw new ArgumentException("a collector's URL starts with http://");
            return new FileSink(target);
        }

        int WriteBatch(ISink sink)
        {
            long start = queue.Start;
            int count = (int)Math.Min(queue.End - start, BatchBytes);
            if (count == 0) return 0;
            queue.Copy(start, batch, count);
            count = printer.Print(batch, count);
            for (int waitMs = 0; !isAbandoned; waitMs = Math.Min(2 * waitMs + 50, LongestWaitMs))
            {
                delay = sink.Write(printer.Text, printer.Length);
                isDelayLong = waitMs == LongestWaitMs;
                if (delay == null)
                {
                    queue.RemoveBefore(start + count);
                    break;
                }
                // Whoever waits for the log cuts a long pause short, but must not make this spin.
                Thread.Sleep(Math.Min(waitMs, 200));
                Pause(waitMs - 200);
            }
            return count;
        }

        // It polls, so that the game's thread never makes a system call to wake it.
        void Pause(int ms)
        {
            for (; ms > 0 && !isAwaited && !isClosing; ms -= 10) Thread.Sleep(10);
            isAwaited = false;
        }
    }
}
