using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;

namespace Tickscope.Tests
{
    /// <summary>Runs each public method of each class whose name ends in Tests, in an empty folder.</summary>
    static class Runner
    {
        static int Main(string[] args)
        {
            if (args.Length == 2 && args[0] == "--child") return OutputTests.Child(args[1]);
            var tests = typeof(Runner).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .Where(test => args.Length == 0 || NameOf(test).Contains(args[0])).OrderBy(NameOf).ToList();
            int failed = tests.Count(test => !Passes(test));
            Console.WriteLine($"{tests.Count - failed} of {tests.Count} tests passed");
            return failed == 0 && tests.Count > 0 ? 0 : 1;
        }

        static string NameOf(MethodInfo test) => test.DeclaringType.Name + "." + test.Name;

        static bool Passes(MethodInfo test)
        {
            string folder = Path.Combine(Path.GetTempPath(), "tickscope-" + Guid.NewGuid());
            Directory.SetCurrentDirectory(Directory.CreateDirectory(folder).FullName);
            try
            {
                test.Invoke(null, null);
            }
            catch (TargetInvocationException failure)
            {
                Console.WriteLine($"FAILED {NameOf(test)}, in {folder}\n{failure.InnerException}");
                return false;
            }
            Directory.SetCurrentDirectory(Path.GetTempPath());
            Directory.Delete(folder, true);
            Console.WriteLine("ok     " + NameOf(test));
            return true;
        }
    }

    static class Check
    {
        public static void That(bool condition, string what)
        {
            if (!condition) throw new InvalidOperationException("expected: " + what);
        }

        public static void Equal<T>(T expected, T actual, string what = "") =>
            That(EqualityComparer<T>.Default.Equals(expected, actual), $"{what}\n  {expected}\nbut got:\n  {actual}");

        public static void Has(string text, string part) =>
            That(text?.Contains(part) == true, $"\"{part}\" in: {text}");
    }
}
