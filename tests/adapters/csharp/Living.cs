// Takes the client through tracks, an encounter at a place, outcomes, sleep and spectating.
using System;
using System.Collections.Generic;
using System.Threading;
using EncounterDirector;
using Arguments = System.Collections.Generic.Dictionary<string, object>;

static class Living
{
    static readonly DirectorClient director = Programs.Connect("living");
    static readonly PlayerReport player = new PlayerReport {Id = "p1"};
    static readonly List<NpcReport> npcs = new List<NpcReport>();
    static double time;
    static int endings, saves;

    static void PlayUntil(Func<bool> condition)
    {
        for (; !condition(); Thread.Sleep(5))
            director.Update(time += 0.005, frame => {
                frame.Players.Add(player);
                frame.Npcs.AddRange(npcs);
            });
    }

    // A save follows a frame, so by then the daemon has seen all that came before.
    static void FramesLater()
    {
        int before = saves;
        director.RequestSave();
        PlayUntil(() => saves > before);
    }

    static void Listen()
    {
        director.Warned += text => Console.WriteLine("warned " + text);
        director.Saved += text => saves++;
        director.Spawn += command => {
            Console.WriteLine($"spawn {command.Archetype} {command.Label ?? "-"} {command.Player ?? "-"}");
            npcs.Add(new NpcReport {Id = command.Npc, Archetype = command.Archetype, Pos = command.Pos.GetValueOrDefault()});
        };
        director.Cue += command => {
            Console.WriteLine($"cue {command.Name} {command.Label ?? "-"} {command.Outcome ?? "-"}");
            endings += command.Name == "encounter_ended" ? 1 : 0;
        };
    }

    public static void Play()
    {
        Listen();
        director.SendOverride("start_encounter", new Arguments {["name"] = "camp", ["pos"] = new Vec(100.5, 0, 20)});
        PlayUntil(() => npcs.Count == 1);
        FramesLater();
        director.ReportNeutralized(npcs[0].Id);
        PlayUntil(() => endings == 1);
        director.SendOverride("start_encounter", new Arguments {["name"] = "stranger"});
        PlayUntil(() => npcs.Count == 2);
        director.ReportEncounterEnded("stranger", "paid");
        PlayUntil(() => endings == 2);
        director.SendOverride("set_notoriety", new Arguments {["track"] = "kings", ["value"] = 1});
        PlayUntil(() => director.GetMeters("p1").Notoriety > 0);
        foreach (var track in director.GetMeters("p1").Tracks)
            Console.WriteLine($"track {track.Key} {track.Value}");
        director.ReportTimeSkipped(600);
        player.State = "spectating";
        FramesLater();
        Console.WriteLine("done");
    }
}
