using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Threading;
using Esker;

/// <summary>Each throws with the line of its caller.</summary>
static class Expect
{
    public static void True(bool holds, string what = "it is false", [CallerLineNumber] int line = 0)
    {
        if (!holds) throw new Exception($"line {line}: {what}");
    }

    public static void Equal<T>(T found, T wanted, [CallerLineNumber] int line = 0)
    {
        if (!EqualityComparer<T>.Default.Equals(found, wanted)) True(false, $"{found}, not {wanted}", line);
    }

    public static void Near(double found, double wanted, double within, [CallerLineNumber] int line = 0)
    {
        if (!(Math.Abs(found - wanted) <= within)) True(false, $"{found}, not {wanted}", line);
    }

    public static void Same<T>(IEnumerable<T> found, IEnumerable<T> wanted, [CallerLineNumber] int line = 0)
    {
        if (found.SequenceEqual(wanted)) return;
        True(false, $"{string.Join(" ", found.Take(80))}, not {string.Join(" ", wanted.Take(80))}", line);
    }

    public static T Throws<T>(Action act, string words = "", [CallerLineNumber] int line = 0) where T : Exception
    {
        try { act(); }
        catch (T thrown)
        {
            True(thrown.Message.Contains(words), $"'{thrown.Message}' lacks '{words}'", line);
            return thrown;
        }
        throw new Exception($"line {line}: no {typeof(T).Name}");
    }

    public static void Refused(Action act, string words, [CallerLineNumber] int line = 0)
    {
        Equal(Throws<EskerException>(act, words, line).Status, Status.BadInput, line);
    }

    public static void Eventually(Func<bool> holds, [CallerLineNumber] int line = 0)
    {
        for (var waited = Stopwatch.StartNew(); !holds(); Thread.Sleep(1))
            True(waited.Elapsed.TotalSeconds < 60, "it did not happen", line);
    }
}
