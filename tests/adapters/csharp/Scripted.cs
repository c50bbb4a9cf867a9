// Takes the client through saves, overrides and refusals, in a locale with a decimal comma.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Threading;
using EncounterDirector;

static class Scripted
{
    const string Player = "Zo\u00eb \"\\\t";

    static readonly DirectorClient director = Programs.Connect("scripted");
    static double time, tickSeconds = 0.02;

    static void Describe(Frame frame)
    {
        frame.Players.Add(new PlayerReport {Id = Player, Pos = new Vec(1234.5, -0.25, 3)});
        frame.Npcs.Add(new NpcReport {Id = "lost", Archetype = "cop", Pos = new Vec(double.NaN, double.NegativeInfinity)});
        frame.Npcs.Add(new NpcReport {Id = "far", Archetype = "cop", Pos = new Vec(double.PositiveInfinity, 0)});
    }

    static void Reach(string step, Func<bool> condition)
    {
        for (; !condition(); Thread.Sleep(5))
            director.Update(time += tickSeconds, Describe);
        Console.WriteLine("reached " + step);
    }

    public static void Play()
    {
        var main = Thread.CurrentThread;
        main.CurrentCulture = CultureInfo.DefaultThreadCurrentCulture = new CultureInfo("de-DE");
        string save = "";
        int cuesHere = 0, cuesElsewhere = 0;
        director.Saved += text => save = text;
        director.Warned += text => Console.WriteLine("warned " + text);
        director.Cue += command => { if (Thread.CurrentThread == main) cuesHere++; else cuesElsewhere++; };

        director.Open(new OpenOptions {Save = "nonsense"});
        director.ReportCrime(Player, "assault");
        Reach("wanted", () => director.GetMeters(Player)?.Notoriety == 1);
        tickSeconds = 0; // a save made in a pause holds what was reported just before it
        director.ReportCrime(Player, "murder");
        director.ReportCrime(Player, "murder");
        director.RequestSave();
        Reach("saved", () => save != "");
        tickSeconds = 0.02;
        director.Open(new OpenOptions {Reset = true});
        Reach("reset", () => director.GetMeters(Player)?.Notoriety == 0);
        director.Open(new OpenOptions {Save = save});
        Reach("loaded", () => director.GetMeters(Player)?.Notoriety == 2);
        director.SendOverride("dance");
        director.SendOverride("set_phase", new Dictionary<string, object> {{"phase", "relax"}, {"duration_s", 600.5}});
        Reach("overridden", () => director.GetMeters(Player)?.Phase == "relax" && cuesHere > 0);
        director.Dispose();
        Console.WriteLine(cuesElsewhere == 0 ? "done" : "a command came on another thread");
    }
}
