using System;
using System.Diagnostics;
using System.IO;
using Esker;

static class ServerTests
{
    public const Features Needs = Features.Websocket;

    public static void DialledClientsSeeEachOthersEdits()
    {
        string program = Environment.GetEnvironmentVariable("ESKER_PROGRAM");
        Runner.SkipUnless(program != null, "the build has no esker program");
        using (var folder = new TemporaryFolder())
        {
            File.WriteAllText(folder["hills.toml"], Fixtures.Hills());
            var start = new ProcessStartInfo(program, $"serve \"{folder["hills.toml"]}\" --open --listen 127.0.0.1:0");
            start.UseShellExecute = false;
            start.RedirectStandardOutput = true;
            using (Process server = Process.Start(start))
            {
                try { Play(server.StandardOutput.ReadLine()); }
                finally
                {
                    server.Kill();
                    server.WaitForExit();
                }
            }
        }
    }

    static void Play(string address)
    {
        using (Client ann = Client.Dial(address, "ann"), bob = Client.Dial(address, "bob"))
        using (World anns = ann.OpenWorld(), bobs = bob.OpenWorld())
        {
            Expect.Refused(() => ann.Connect(new Wire()), "dialled");
            bob.Follow(new[] { new WorldRect(-50, -50, 50, 50) });
            anns.Apply(Edit.Flatten(new Point(3, 4), 8, 77));
            Expect.Eventually(() =>
            {
                while (ann.Poll(out ClientEvent next) || bob.Poll(out next)) Expect.Equal(next.Reason, "");
                return Math.Abs(bobs.Height(3, 4).Value - 77) < 0.01;
            });
        }
    }
}
