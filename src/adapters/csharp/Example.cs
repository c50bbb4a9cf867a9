// A fight in the terminal, for directord's built-in config. The player begins with a crime, stands
// at the origin and hits back. DIRECTOR_URL and DIRECTOR_TOKEN name the daemon; EXAMPLE_SPEED
// hurries time.
//
//     mcs -out:example.exe Example.cs DirectorClient.cs && mono example.exe
using System;
using System.Collections.Generic;
using System.Threading;
using EncounterDirector;

sealed class Example
{
    const string Player = "p1";
    const int TickMs = 20;
    const double RunMetersPerSecond = 6, ReachMeters = 3;
    const double DamagePerSecond = 2, HealingPerSecond = 0.5, KillsPerSecond = 0.5;

    sealed class Npc
    {
        public string Id, Archetype, Order;
        public double Bearing, Distance, Health = 1;

        public bool IsFighting => Order == "engage" && Distance <= ReachMeters;
    }

    readonly DirectorClient director;
    readonly List<Npc> npcs = new List<Npc>();
    double time, health = 100;

    static void Main()
    {
        var settings = new DirectorSettings {World = "csharp"};
        settings.Url = Environment.GetEnvironmentVariable("DIRECTOR_URL") ?? settings.Url;
        settings.Token = Environment.GetEnvironmentVariable("DIRECTOR_TOKEN");
        int speed = int.Parse(Environment.GetEnvironmentVariable("EXAMPLE_SPEED") ?? "1");
        using (var director = new DirectorClient(settings)) {
            var game = new Example(director);
            director.ReportCrime(Player, "assault");
            for (;; Thread.Sleep(TickMs))
                game.Tick(speed * TickMs / 1000.0);
        }
    }

    Example(DirectorClient director)
    {
        this.director = director;
        director.Spawn += Spawn;
        director.Despawn += command => Change(command, "", npc => npcs.Remove(npc));
        director.Transform += command => Change(command, command.Archetype, npc => npc.Archetype = command.Archetype);
        director.Order += command => Change(command, command.Name, npc => npc.Order = command.Name);
        director.Cue += command => Console.WriteLine($"cue {command.Name} {command.Label}");
        director.Warned += text => Console.Error.WriteLine($"director: {text}");
    }

    void Tick(double seconds)
    {
        if (Math.Floor(time + seconds) > Math.Floor(time))
            ShowStatus();
        time += seconds;
        foreach (var npc in npcs)
            Act(npc, seconds);
        HitBack(seconds);
        health = Math.Max(1, Math.Min(100, health + HealingPerSecond * seconds));
        director.Update(time, Describe);
    }

    void Describe(Frame frame)
    {
        frame.Players.Add(new PlayerReport {Id = Player, Pos = new Vec(0, 0, 0), Resources = {["health"] = health}});
        foreach (var npc in npcs) {
            bool isEngaged = npc.Order == "engage";
            frame.Npcs.Add(new NpcReport {
                Id = npc.Id, Archetype = npc.Archetype, Health = npc.Health,
                Pos = new Vec(Math.Cos(npc.Bearing) * npc.Distance, 0, Math.Sin(npc.Bearing) * npc.Distance),
                State = npc.IsFighting ? "combat" : isEngaged ? "alert" : "idle",
                Target = isEngaged ? Player : null,
            });
        }
    }

    void Spawn(Command command)
    {
        Console.WriteLine($"spawn {command.Npc} {command.Archetype}");
        Vec pos = command.Pos.Value;
        npcs.Add(new Npc {
            Id = command.Npc, Archetype = command.Archetype, Order = command.Player != null ? "engage" : null,
            Bearing = Math.Atan2(pos.Z, pos.X), Distance = Math.Sqrt(pos.X * pos.X + pos.Z * pos.Z),
        });
    }

    void Change(Command command, string detail, Action<Npc> change)
    {
        Console.WriteLine($"{command.Type} {command.Npc} {detail}");
        var found = npcs.Find(npc => npc.Id == command.Npc);
        if (found == null)
            director.ReportFailed(command, "no such NPC");
        else
            change(found);
    }

    void Act(Npc npc, double seconds)
    {
        if (npc.IsFighting)
            health -= DamagePerSecond * seconds;
        else if (npc.Order == "engage")
            npc.Distance -= RunMetersPerSecond * seconds;
        else if (npc.Order == "withdraw" || npc.Order == "flee")
            npc.Distance += RunMetersPerSecond * seconds;
    }

    void HitBack(double seconds)
    {
        var foe = npcs.Find(npc => npc.IsFighting);
        if (foe == null)
            return;
        foe.Health -= KillsPerSecond * seconds;
        if (foe.Health <= 0) {
            director.ReportKilled(foe.Id, Player);
            npcs.Remove(foe);
        }
    }

    void ShowStatus()
    {
        var meters = director.GetMeters(Player);
        string directed = meters == null ? "offline" : FormattableString.Invariant(
            $"phase {meters.Phase}, intensity {meters.Intensity:F2}, notoriety {meters.Notoriety}");
        Console.WriteLine($"health {health:F0}, {directed}");
    }
}
