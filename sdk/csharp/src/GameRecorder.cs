using System;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;
using Tickscope.Internal;

namespace Tickscope
{
    /// <summary>
    /// Records a game for Tickscope. No call throws: a bad argument is a warning, and its record is left out. Any
    /// thread may call it, and only <see cref="Flush"/>, <see cref="Close"/> and <see cref="Dispose"/> wait for the
    /// writing.
    /// </summary>
    public sealed partial class GameRecorder : IDisposable
    {
        const int LeastQueuedBytes = 1 << 16;
        static readonly TimeSpan Patience = TimeSpan.FromSeconds(5);

        readonly object gate = new object();
        readonly string target;
        readonly Func<double> clock;
        readonly Warnings warnings;
        readonly Header header;
        readonly Log log;
        readonly FieldTable fields;
        readonly BodyTable bodies;
        // It has one or the other.
        readonly Writer writer;
        readonly FlightLog flight;
        bool isClosed;

        /// <summary>Starts a log.</summary>
        /// <param name="target">The path of a .jsonl file, whose folder is made, or a collector's URL.</param>
        /// <param name="options">Null takes the defaults.</param>
        public GameRecorder(string target, RecorderOptions options = null) : this(target, options, null)
        {
        }

        /// <summary>Tests wrap the sink, to stall it and to watch the writer's thread.</summary>
        internal GameRecorder(string target, RecorderOptions options, Func<ISink, ISink> wrap)
        {
            options = options ?? new RecorderOptions();
            this.target = target;
            clock = options.Clock;
            warnings = new Warnings(options.OnWarning);
            using (Enter())
            {
                header = new Header(options, warnings);
                int capacity = Math.Min(Math.Max(options.MostQueuedBytes, LeastQueuedBytes), 1 << 30);
                if (capacity != options.MostQueuedBytes)
                    warnings.Add("the option MostQueuedBytes is clamped", "it must be from 64 kB to 1 GB");
                if (options.KeepSeconds.HasValue && !(options.KeepSeconds > 0))
                    warnings.Add("the option KeepSeconds is taken as 10", "it must be above 0");
                var queue = new ByteQueue(Math.Max(capacity, 4 * header.Bytes.Length));
                if (options.KeepSeconds.HasValue)
                {
                    double seconds = options.KeepSeconds > 0 ? options.KeepSeconds.Value : 10;
                    flight = new FlightLog(queue, header.TickHz * seconds, warnings);
                }
                else
                {
                    queue.Add(header.Bytes, header.Bytes.Length);
                    writer = new Writer(queue, target, header.PeerName, wrap);
                    AppDomain.CurrentDomain.ProcessExit += OnExit;
                    AppDomain.CurrentDomain.UnhandledException += OnCrash;
                }
                log = new Log(queue, flight, warnings);
                fields = new FieldTable(log, options.Peer?.Role == Role.Peer);
                bodies = new BodyTable(log, fields, warnings);
            }
        }

        /// <summary>Why the recording has stopped or is cut short, such as a full disk. Null if all is well.</summary>
        public string Error => writer?.Error;

        /// <summary>
        /// Waits until all that is recorded so far is stored, and returns whether it is. A simulation that runs faster
        /// than real time can call it now and then, so that no tick is left out.
        /// </summary>
        public bool Flush(TimeSpan timeout) => writer == null || writer.Flush(timeout);

        /// <summary>
        /// Ends the log, waits until it is stored, and returns whether it is. Later calls record nothing.
        /// </summary>
        public bool Close(TimeSpan timeout)
        {
            using (Enter())
            {
                if (isClosed) return Error == null;
                EndFrame();
                if (writer != null) log.End();
                isClosed = true;
            }
            if (writer == null) return true;
            AppDomain.CurrentDomain.ProcessExit -= OnExit;
            AppDomain.CurrentDomain.UnhandledException -= OnCrash;
            bool isStored = writer.Close(timeout);
            using (Enter()) CheckWriter();
            return isStored;
        }

        /// <summary>Closes it, waiting for up to five seconds.</summary>
        public void Dispose() => Close(Patience);

        /// <summary>
        /// Has a flight recorder write what it holds, on another thread, to this path or URL or else to its own. The
        /// task tells whether it was stored.
        /// </summary>
        public Task<bool> Save(string target = null)
        {
            Writer saver;
            using (Enter())
            {
                if (flight == null)
                {
                    warnings.Add("nothing is saved", "Save needs the option KeepSeconds");
                    return Task.FromResult(false);
                }
                ByteQueue copy = flight.Copy(header.Bytes, log.EndSoFar());
                saver = new Writer(copy, target ?? this.target, header.PeerName);
            }
            return Task.Run(() =>
            {
                if (saver.Close(TimeSpan.FromSeconds(30))) return true;
                using (Enter()) warnings.Add("a save has failed", saver.Error);
                return false;
            });
        }

        void OnExit(object sender, EventArgs args) => Close(TimeSpan.FromSeconds(1));
        void OnCrash(object sender, UnhandledExceptionEventArgs args) => Flush(TimeSpan.FromSeconds(1));

        void CheckWriter()
        {
            string delay = writer?.LongDelay;
            if (Error != null) warnings.Add("recording has stopped", Error);
            else if (delay != null) warnings.Add("the log is waiting for the collector", delay);
        }

        bool IsStopped => isClosed || Error != null;

        /// <summary>The given time, or else the clock's.</summary>
        double? Now(double? timeMs = null)
        {
            if (timeMs.HasValue || clock == null) return timeMs;
            try
            {
                double now = clock();
                if (Draft.IsFinite(now)) return now;
                warnings.Add("the clock is passed over", "it gave NaN or infinity", log.Tick);
            }
            catch (Exception cause)
            {
                warnings.Add("the clock is passed over", cause.GetType().Name, log.Tick);
            }
            return null;
        }

        Call Enter()
        {
            Monitor.Enter(gate);
            return new Call(this);
        }

        /// <summary>
        /// Holds the lock. Warnings go out once it is free, so the game's handler may call the recorder.
        /// </summary>
        struct Call : IDisposable
        {
            readonly GameRecorder recorder;

            public Call(GameRecorder recorder)
            {
                this.recorder = recorder;
            }

            public void Dispose()
            {
                List<string> due = recorder.warnings.Take();
                Monitor.Exit(recorder.gate);
                if (due != null) recorder.warnings.Deliver(due);
            }
        }
    }
}
