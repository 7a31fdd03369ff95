using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Net;
using System.Net.Sockets;
using System.Text;
using System.Text.RegularExpressions;
using System.Threading.Tasks;
using Tickscope.Internal;
using static Tickscope.Tests.Support;

namespace Tickscope.Tests
{
    static class CollectorTests
    {
        public static void ACollectorGetsTheSameBytesAsAFile()
        {
            using (var collector = new Collector("--port 0 --token secret"))
            {
                foreach (string target in new[] { "run.jsonl", collector.Url })
                {
                    var rec = new GameRecorder(target, Options(new List<string>(), "r\u00e9d &1", Role.Client));
                    var game = new BusyGame(rec, false);
                    for (int tick = 0; tick < 600; tick++) game.Step();
                    Close(rec);
                }
            }
            Check.That(new FileInfo("run.jsonl").Length > 2 * CollectorSink.MostRequestBytes, "several requests");
            Check.That(File.ReadAllBytes("run.jsonl").SequenceEqual(File.ReadAllBytes(Collected())), "the same bytes");
        }

        public static void ARequestMakesLittleGarbageAndNoneOnTheGamesThread()
        {
            using (var collector = new Collector("--port 0"))
            {
                var valve = new Valve();
                var rec = new GameRecorder(collector.Url, null, valve.Wrap);
                long game = 0, writer = 0;
                for (int tick = 0; tick < 30; tick++)
                {
                    if (tick == 10) writer = valve.Allocated;
                    if (tick == 10) game = GC.GetAllocatedBytesForCurrentThread();
                    rec.Frame().Dispose();
                    rec.Flush(Patience);
                }
                game = GC.GetAllocatedBytesForCurrentThread() - game;
                // The collector closes each connection, so each request needs a new socket.
                long each = (valve.Allocated - writer) / 20;
                Console.WriteLine($"       {each} bytes a request");
                Check.Equal(0, game);
                Check.That(each < 2000, "under 2,000 bytes a request");
                Close(rec);
            }
        }

        public static void ARefusalStopsTheRecordingWithItsSentence()
        {
            using (var collector = new Collector("--port 0 --token secret"))
            {
                var warnings = new List<string>();
                var rec = new GameRecorder(collector.Url.Replace("secret", "mistake"), Options(warnings));
                Check.That(!rec.Close(Patience), "a failure");
                Check.Has(warnings.Single(), "token");
                Check.That(!warnings[0].Contains("mistake"), "no token in the warning");
            }
        }

        public static void ACollectorMayBeKilledAndStartedAgain()
        {
            var warnings = new List<string>();
            RecorderOptions options = Options(warnings, "red", Role.Peer);
            options.MostQueuedBytes = 1 << 16;
            GameRecorder rec;
            RandomGame game;
            int port;
            using (var collector = new Collector("--port 0"))
            {
                port = new Uri(collector.Url).Port;
                rec = new GameRecorder(collector.Url, options);
                game = new RandomGame(rec, 1);
                game.Play(10, 4);
                Check.That(rec.Flush(Patience), "a stored start");
            }
            // The game goes on with nobody there, until the queue is full.
            for (int tick = 11; tick < 200; tick++)
            {
                game.Play(tick, 4);
                rec.Mark(new string('x', 5000));
            }
            Check.That(!rec.Flush(TimeSpan.FromMilliseconds(100)) && rec.Error == null, "a recorder that waits");
            using (new Collector("--port " + port))
            {
                Check.That(rec.Flush(Patience), "a stored backlog");
                game.Play(215, 4);
                Close(rec);
            }
            int kept = game.CheckLog(Collected());
            Check.That(kept > 25 && kept < 60, "the ticks on both sides of a gap, not " + kept);
            Check.Has(string.Concat(warnings), "ticks are left out");
        }

        public static void CloseGivesUpOnACollectorThatNeverAnswers()
        {
            var silent = new TcpListener(IPAddress.Loopback, 0);
            silent.Start();
            var warnings = new List<string>();
            var rec = new GameRecorder($"http://{silent.LocalEndpoint}/", Options(warnings));
            var game = new BusyGame(rec, false);
            for (int tick = 0; tick < 100; tick++) game.Step();
            Check.That(!rec.Close(TimeSpan.FromMilliseconds(50)), "a failure");
            Check.Has(warnings.Single(), "did not reach");
            silent.Stop();
        }

        public static void ABatchIsSentAgainUntilItIsStored()
        {
            const string Stored = "{\"stored\": 99999}";
            var answers = new[]
            {
                "HTTP/1.1 503 Busy\r\nContent-Length: 0\r\n\r\n",
                "",
                "HTTP/1.1 429 Slow down\r\ncontent-length: 2\r\n\r\n{}",
                "HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n{\"sto",
                "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n11\r\n" + Stored + "\r\n0\r\n\r\n",
                "HTTP/1.0 200 OK\r\n\r\n" + Stored,
                "HTTP/1.1 507 Full\r\nContent-Length: 31\r\n\r\n{\"error\":\"The \\\"disk\\\" is up.\"}",
            };
            var listener = new TcpListener(IPAddress.Loopback, 0);
            listener.Start();
            Task<List<string>> requests = Task.Run(() => answers.Select(answer => Serve(listener, answer)).ToList());
            var rec = new GameRecorder($"http://{listener.LocalEndpoint}/in?a=b", Options(new List<string>()));
            for (int batch = 0; batch < 2; batch++)
            {
                Check.That(rec.Flush(Patience), "a stored batch, not " + rec.Error);
                rec.Frame().Dispose();
            }
            Check.That(!rec.Close(Patience), "a failure");
            listener.Stop();
            Check.Has(rec.Error, "The \"disk\" is up.");
            string first = requests.Result.Take(5).Distinct().Single();
            Check.That(Regex.IsMatch(first, @"^POST /in\?a=b&peer=game&run=[-0-9a-f]{36}&offset=0 "), first);
            Check.Has(requests.Result[5], $"&offset={first.Length - first.IndexOf('{')} ");
        }

        public static void AConnectionThatStaysOpenIsUsedAgain()
        {
            var listener = new TcpListener(IPAddress.Loopback, 0);
            listener.Start();
            var rec = new GameRecorder($"http://{listener.LocalEndpoint}/");
            using (TcpClient client = listener.AcceptTcpClient())
            {
                listener.Stop();
                for (int batch = 0; batch < 3; batch++)
                {
                    if (batch == 1) rec.Frame().Dispose();
                    Task<bool> stored = Task.Run(() => batch < 2 ? rec.Flush(Patience) : rec.Close(Patience));
                    string request = Answer(client, "HTTP/1.1 200 OK\r\nContent-Length: 14\r\n\r\n{\"stored\":999}");
                    Check.Has(request, new[] { "header", "frame", "\"end\"" }[batch]);
                    Check.That(stored.Result, "a stored batch");
                }
            }
        }

        static string Serve(TcpListener listener, string answer)
        {
            using (TcpClient client = listener.AcceptTcpClient()) return Answer(client, answer);
        }

        /// <summary>Returns the request.</summary>
        static string Answer(TcpClient client, string answer)
        {
            var reader = new StreamReader(client.GetStream());
            string head = "";
            for (string line; (line = reader.ReadLine()).Length > 0;) head += line + "\n";
            var body = new char[(int)Json.Parse(Regex.Match(head, @"Content-Length: (\d+)").Groups[1].Value).Number];
            reader.ReadBlock(body, 0, body.Length);
            client.Client.Send(Encoding.UTF8.GetBytes(answer));
            return head + new string(body);
        }

        static string Collected() => Directory.GetFiles("logs", "*.jsonl").Single();

        sealed class Collector : IDisposable
        {
            readonly Process process;

            public Collector(string flags)
            {
                process = Start(Program, "collect logs " + flags);
                Url = process.StandardOutput.ReadLine();
                Check.That(Url != null, "a collector that listens");
            }

            public string Url { get; }

            public void Dispose()
            {
                process.Kill();
                process.WaitForExit();
                process.Dispose();
            }
        }
    }
}
