// A wanted player in a corridor that turns a corner. LEVEL says what the director is told of it;
// see level_contract.py. The first spawn finds its place occupied.
using System;
using System.Threading;
using EncounterDirector;
using Map = System.Collections.Generic.Dictionary<string, object>;

static class Level
{
    const int ManyPolygons = 50000;

    static readonly string level = Environment.GetEnvironmentVariable("LEVEL") ?? "";
    static readonly DirectorClient director = Programs.Connect("level");

    static void SendStrip()
    {
        var vertices = new Vec[ManyPolygons + 2];
        for (int i = 0; i < vertices.Length; i++)
            vertices[i] = new Vec(1000 + 0.1f * i, 5, 4 * (i % 2));
        var indices = new int[3 * ManyPolygons];
        for (int i = 0; i < indices.Length; i++)
            indices[i] = i / 3 + i % 3;
        director.SendMesh(vertices, indices);
    }

    static void SendLevel()
    {
        var exit = new Map {["objectives"] = new Map {["exit"] = new Map {["pos"] = new Vec(1042, 5, 38)}}};
        // As in Unity, each convex part has its own vertices.
        var vertices = new[] {
            new Vec(1000, 5, 0), new Vec(1040, 5, 0), new Vec(1040, 5, 4), new Vec(1000, 5, 4),
            new Vec(1040, 5, 0), new Vec(1044, 5, 0), new Vec(1044, 5, 40), new Vec(1040, 5, 40),
        };
        if (level == "mesh")
            director.SendMesh(vertices, new[] {0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7}, exit, 0.25);
        else if (level == "broken")
            director.SendMesh(vertices, new[] {0, 1, 2, 0, 1, 70});
        else if (level == "large")
            SendStrip();
        else
            director.SendMap(exit);
    }

    static void Describe(Frame frame)
    {
        frame.Players.Add(new PlayerReport {Id = "p1", Pos = new Vec(1002, 5, 2)});
        if (level == "points")
            frame.AddSpawnPoint(new Vec(1042, 5, 20), capacity: 8, visible: false);
    }

    public static void Play()
    {
        int spawns = 0;
        director.Warned += text => Console.WriteLine("warned " + text);
        director.Spawn += command => {
            var pos = command.Pos.GetValueOrDefault();
            Console.WriteLine(FormattableString.Invariant($"spawn {pos.X} {pos.Y} {pos.Z}"));
            if (++spawns == 1)
                director.ReportFailed(command, "occupied");
        };
        try {
            director.SendMesh(new Vec[3], new[] {0, 1});
        } catch (ArgumentException problem) {
            Console.WriteLine("threw " + problem.Message);
        }
        SendLevel();
        for (int tick = 0;; tick++, Thread.Sleep(20)) {
            if (tick % 50 == 0)
                director.ReportCrime("p1", "assault");
            director.Update(tick * 0.1, Describe);
        }
    }
}
