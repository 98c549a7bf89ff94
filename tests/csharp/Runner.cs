using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;
using System.Threading;
using Esker;

/// <summary>Given NAME, runs each public method of the class NAMETests, in the repository's root.</summary>
static class Runner
{
    const int Skipped = 77;

    static readonly List<Exception> fromCallbacks = new List<Exception>();

    /// <summary>What callbacks have thrown since it was last asked. A test that leaves any fails.</summary>
    public static Exception[] TakeCallbackFailures()
    {
        lock (fromCallbacks)
        {
            Exception[] all = fromCallbacks.ToArray();
            fromCallbacks.Clear();
            return all;
        }
    }

    public static void SkipUnless(bool possible, string reason)
    {
        if (possible) return;
        Console.WriteLine("Skipped: " + reason);
        Environment.Exit(Skipped);
    }

    static int Main(string[] arguments)
    {
        Thread.CurrentThread.CurrentCulture = CultureInfo.InvariantCulture;
        Library.CallbackFailed += thrown => { lock (fromCallbacks) fromCallbacks.Add(thrown); };
        Type suite = Type.GetType(arguments[0] + "Tests", true);
        var needs = (Features?)suite.GetField("Needs")?.GetValue(null) ?? 0;
        SkipUnless(Library.Features.HasFlag(needs), $"the library lacks one of {needs}");
        MethodInfo[] tests = suite.GetMethods(BindingFlags.Public | BindingFlags.Static);
        return tests.Length > 0 && tests.Count(Passes) == tests.Length ? 0 : 1;
    }

    static bool Passes(MethodInfo test)
    {
        var failures = new List<Exception>();
        try { test.Invoke(null, null); }
        catch (TargetInvocationException thrown) { failures.Add(thrown.InnerException); }
        failures.AddRange(TakeCallbackFailures());
        Console.WriteLine((failures.Count == 0 ? "ok      " : "FAILED  ") + test.Name);
        failures.ForEach(Console.WriteLine);
        return failures.Count == 0;
    }
}
