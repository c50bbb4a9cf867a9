// Sends partial frames, waits for a failover, calls the other routes, and closes the world.
using System;
using System.Collections.Generic;
using System.Threading;
using EncounterDirector;

static class Routes
{
    static readonly DirectorClient director = Programs.Connect("routes");
    static double time;

    static void Describe(Frame frame)
    {
        frame.Partial = true;
        frame.AddPlayer("p1", new Vec());
        if (!frame.MayBePartial)
            frame.AddNpc("n1", "cop", new Vec(500, 0, 0));
    }

    static void PlayUntil(Func<bool> condition)
    {
        for (; !condition(); Thread.Sleep(5))
            director.Update(time += 0.005, Describe);
    }

    public static void Play()
    {
        int losses = 0, answers = 0;
        director.Saved += save => Console.WriteLine("saved");
        director.EpochLost += hasSave => Console.WriteLine($"epoch_lost {hasSave} {++losses}");
        director.Open(new OpenOptions {Seed = "seven", Difficulty = 1.5});
        PlayUntil(() => director.IsOnline);
        director.ReportCrime("p1", "assault");
        for (int i = 0; i < 300; i++) // a burst of events must not push the crime out
            director.ReportEvent("signal", new Dictionary<string, object> {{"name", "bell"}});
        director.RequestSave();
        PlayUntil(() => losses > 0);
        var routes = new[] {"why", "/healthz", "nowhere", "/v1/reload", ""};
        foreach (string route in routes)
            director.Ask(route, (status, text) => {
                Console.WriteLine($"answered '{route}' {status} {text}");
                answers++;
            }, route == "/v1/reload" ? new Dictionary<string, object>() : null);
        PlayUntil(() => answers == routes.Length);
        director.Close();
        PlayUntil(() => !director.IsOnline);
        double closedAt = time;
        PlayUntil(() => time > closedAt + 0.5);
        director.Open();
        PlayUntil(() => director.IsOnline);
        Console.WriteLine("done");
    }
}
