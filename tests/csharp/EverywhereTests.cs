using System;
using System.IO;
using System.Linq;
using Esker;

static class EverywhereTests
{
    public static void TheSharedRecipeAndEditsGiveTheSharedHash()
    {
        foreach (int threads in new[] { 1, 2 })
        {
            using (World world = World.Create(Read("world.toml"), new WorldOptions { Threads = threads }))
            {
                foreach (string line in Read("edits.txt").Split('\n'))
                    Expect.True(world.Apply(EditIn(line)).Changed, line + " changed nothing");
                Expect.Equal(world.Hash(world.Info.Bounds).ToString("x16"), Read("hash.txt"));
            }
        }
    }

    static string Read(string name) => File.ReadAllText("tests/everywhere/" + name).Trim();

    static Edit EditIn(string line)
    {
        string[] words = line.Split(' ');
        double[] numbers = words.Skip(1).Select(double.Parse).ToArray();
        var at = new Point(numbers[0], numbers[1]);
        double radius = numbers[2];
        switch (words[0])
        {
            case "raise": return Edit.Raise(at, radius, numbers[3]);
            case "lower": return Edit.Lower(at, radius, numbers[3]);
            case "flatten": return Edit.Flatten(at, radius, numbers[3]);
            case "smooth": return Edit.Smooth(at, radius);
            case "paint": return Edit.Paint(at, radius, (int)numbers[3]);
            case "hole": return Edit.Hole(at, radius);
            case "fill": return Edit.Fill(at, radius);
            case "erode": return Edit.Erode(at, radius);
            case "clear": return Edit.RemoveObjects(at, radius);
            default: throw new InvalidDataException("There is no edit like " + line);
        }
    }
}
