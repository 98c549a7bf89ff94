using System.IO;
using Esker;

static class SaveTests
{
    public const Features Needs = Features.Files | Features.Saves;

    static readonly Area area = new Area(-20, -20, 41, 41);

    public static void ASaveKeepsWhatWasSavedUnderAnyName()
    {
        using (var folder = new TemporaryFolder())
        {
            string path = folder["wörld 世界.esker"];
            File.WriteAllText(folder["ré.toml"], Fixtures.Hills());
            ulong saved;
            using (World world = World.Open(folder["ré.toml"]))
            {
                Expect.Refused(() => world.Save(), "no save yet");
                world.Save(path);
                world.Apply(Edit.Raise(new Point(0, 0), 9, 4));
                world.Save();
                saved = world.Hash(area);
                world.Apply(Edit.Hole(new Point(0, 0), 3));
            }
            Expect.True(File.Exists(path));
            using (World world = Fixtures.MakeHills())
                Expect.Throws<EskerException>(() => world.Save(path), "wörld 世界.esker");
            using (World world = World.Open(path)) Expect.Equal(world.Hash(area), saved);

            using (World world = Fixtures.MakeHills()) world.Save(path, replace: true);
            using (World world = World.Open(path)) Expect.True(world.Hash(area) != saved);
        }
    }

    public static void AMissingFileIsNamed()
    {
        using (var folder = new TemporaryFolder())
        {
            EskerException thrown = Expect.Throws<EskerException>(() => World.Open(folder["nö.toml"]), "nö.toml");
            Expect.Equal(thrown.Status, Status.Io);
        }
    }
}
