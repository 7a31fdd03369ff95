using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using System.Threading;
using Tickscope.Internal;

namespace Tickscope.Tests
{
    sealed class Result
    {
        public int Status;
        public string Output;
        public string Errors;
    }

    static class Support
    {
        /// <summary>Only a test that is failing waits this long.</summary>
        public static readonly TimeSpan Patience = TimeSpan.FromSeconds(120);

        public static string Program => Environment.GetEnvironmentVariable("TICKSCOPE");
        public static string Dotnet => Environment.GetEnvironmentVariable("DOTNET");

        public static Process Start(string program, string args) =>
            Process.Start(new ProcessStartInfo(program, args)
            {
                UseShellExecute = false,
                RedirectStandardOutput = true,
                RedirectStandardError = true,
                StandardOutputEncoding = System.Text.Encoding.UTF8,
            });

        public static Result Run(string program, string args)
        {
            using (Process process = Start(program, args))
            {
                var errors = process.StandardError.ReadToEndAsync();
                string output = process.StandardOutput.ReadToEnd();
                process.WaitForExit();
                return new Result { Status = process.ExitCode, Output = output, Errors = errors.Result };
            }
        }

        /// <summary>Runs the program, which must have no warning and no error.</summary>
        public static string Quietly(string args)
        {
            Result result = Run(Program, args);
            Check.Equal("", result.Errors, "no warning from tickscope " + args);
            return result.Output;
        }

        public static Json Ask(string args) => Json.Parse(Quietly(args + " --json"));

        /// <summary>The same, but it may warn of lost ticks.</summary>
        public static Json AskOfGaps(string args)
        {
            Result result = Run(Program, args + " --json");
            Check.Equal("", Regex.Replace(result.Errors, @"tickscope: warning: .*ticks? \d+ to \d+.*\n", ""), args);
            return Json.Parse(result.Output);
        }

        public static List<Json> Records(string file, string type) =>
            File.ReadLines(file).Where(line => line.StartsWith("{\"type\":\"" + type + "\"", StringComparison.Ordinal))
                .Select(Json.Parse).ToList();

        public static RecorderOptions Options(List<string> warnings, string peer = null, Role role = Role.Server) =>
            new RecorderOptions { OnWarning = warnings.Add, Peer = peer == null ? null : new Peer(peer, role) };

        public static void Close(GameRecorder rec) => Check.That(rec.Close(Patience), "a stored log, not " + rec.Error);

        public static void Await(Func<bool> condition, string what)
        {
            for (var watch = Stopwatch.StartNew(); !condition(); Thread.Sleep(2))
                Check.That(watch.Elapsed < Patience, what);
        }
    }

    /// <summary>
    /// Stands before a sink, to stall it as a disk might, and to see what the writer's thread allocates.
    /// </summary>
    sealed class Valve : ISink
    {
        ISink inner;
        long allocated;

        public volatile bool IsShut;

        public long Allocated => Interlocked.Read(ref allocated);

        public ISink Wrap(ISink sink)
        {
            inner = sink;
            return this;
        }

        public string Write(byte[] bytes, int count)
        {
            while (IsShut) Thread.Sleep(1);
            string delay = inner.Write(bytes, count);
            Interlocked.Exchange(ref allocated, GC.GetAllocatedBytesForCurrentThread());
            return delay;
        }

        public void Dispose() => inner.Dispose();
    }
}
