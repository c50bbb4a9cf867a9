// A fight in the terminal, for directord's built-in config or example.json. The player begins with
// a crime, hits back, and fetches items, which heal. DIRECTOR_URL and DIRECTOR_TOKEN name the
// daemon; EXAMPLE_SPEED hurries time.
//
//     dotnet run
//     mcs -out:example.exe Example.cs DirectorClient.cs && mono example.exe
#if !UNITY_5_3_OR_NEWER // this folder is a Unity package too
using System;
using System.Collections.Generic;
using System.Threading;
using EncounterDirector;

sealed class Example
{
    const string Player = "p1";
    const int TickMs = 20;
    const double RunMetersPerSecond = 6, WalkShare = 1 / 3.0, ReachMeters = 3, PickupMeters = 1;
    const double DamagePerSecond = 2, HealingPerSecond = 0.5, KillsPerSecond = 0.5, NpcKillsPerSecond = 0.25;
    const double ItemHealing = 40, KillsToWin = 50;

    sealed class Npc
    {
        public string Id, Archetype, Order, Target;
        public Vec Pos, Post;
        public double Strength, Health;

        public bool HuntsPlayer => Order == "engage" && Target == null;
    }

    readonly DirectorClient director;
    readonly List<Npc> npcs = new List<Npc>();
    readonly List<ItemReport> items = new List<ItemReport>();
    Vec playerPos;
    double time, health = 100;
    int kills;

    public static void Main()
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
        director.Order += command => Change(command, command.Name, npc => {
            // A raider takes the place, and fights whoever is there.
            bool isRaid = command.Name == "engage" && command.Pos != null && (command.Player ?? command.Target) == null;
            npc.Order = isRaid ? "hold" : command.Name;
            npc.Target = command.Target;
            npc.Post = command.Pos ?? npc.Pos;
        });
        director.PlaceItem += PlaceItem;
        director.RemoveItem += RemoveItem;
        director.Cue += command => Console.WriteLine($"cue {command.Name} {command.Label} {command.Outcome}");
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
        ClearTheFallen();
        FetchItem(seconds);
        health = Math.Max(1, Math.Min(100, health + HealingPerSecond * seconds));
        director.Update(time, Describe);
    }

    void Describe(Frame frame)
    {
        var player = frame.AddPlayer(Player, playerPos);
        player.Resources["health"] = health;
        player.Values["kills"] = kills;
        frame.Items.AddRange(items);
        frame.Values["progress"] = Math.Min(1, kills / KillsToWin);
        foreach (var npc in npcs) {
            var foe = FoeOf(npc);
            string target = foe?.Id ?? (npc.HuntsPlayer || IsFighting(npc) ? Player : null);
            bool isInReach = Distance(npc.Pos, foe?.Pos ?? playerPos) <= ReachMeters;
            var report = frame.AddNpc(npc.Id, npc.Archetype, npc.Pos);
            report.Health = npc.Health;
            report.MaxHealth = npc.Strength;
            report.State = target == null ? "idle" : isInReach ? "combat" : "alert";
            report.Target = target;
        }
    }

    void Spawn(Command command)
    {
        Console.WriteLine($"spawn {command.Npc} {command.Archetype} {command.Label}");
        npcs.Add(new Npc {
            Id = command.Npc, Archetype = command.Archetype, Order = command.Player != null ? "engage" : null,
            Pos = command.Pos.Value, Strength = command.Strength, Health = command.Strength,
        });
    }

    void PlaceItem(Command command)
    {
        Console.WriteLine($"place_item {command.Item} {command.Name}");
        items.Add(new ItemReport {Id = command.Item, Name = command.Name, Pos = command.Pos.Value});
    }

    void RemoveItem(Command command)
    {
        Console.WriteLine($"remove_item {command.Item}");
        items.RemoveAll(item => item.Id == command.Item);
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

    static double Distance(Vec a, Vec b) => Math.Sqrt((a.X - b.X) * (a.X - b.X) + (a.Z - b.Z) * (a.Z - b.Z));

    // Stops at the goal. With negative seconds, it runs the other way.
    static Vec Run(Vec from, Vec goal, double seconds)
    {
        double distance = Distance(from, goal);
        double share = distance > 0 ? Math.Min(1, RunMetersPerSecond * seconds / distance) : 0;
        return new Vec(from.X + (goal.X - from.X) * share, 0, from.Z + (goal.Z - from.Z) * share);
    }

    bool IsFighting(Npc npc) =>
        (npc.HuntsPlayer || npc.Order == "hold") && Distance(npc.Pos, playerPos) <= ReachMeters;

    // The NPC that it is fighting, if any. A follower takes on whoever hits the player.
    Npc FoeOf(Npc npc) =>
        npc.Order == "follow" ? npcs.Find(IsFighting) : npcs.Find(other => other.Id == npc.Target);

    void Act(Npc npc, double seconds)
    {
        var foe = FoeOf(npc);
        var goal = foe?.Pos ?? playerPos;
        if ((foe != null || npc.HuntsPlayer || npc.Order == "follow") && Distance(npc.Pos, goal) > ReachMeters)
            npc.Pos = Run(npc.Pos, goal, seconds);
        else if (foe != null)
            foe.Health -= NpcKillsPerSecond * npc.Strength * seconds;
        else if (IsFighting(npc))
            health -= DamagePerSecond * npc.Strength * seconds;
        else if (npc.Order == "hold" || npc.Order == "travel")
            npc.Pos = Run(npc.Pos, npc.Post, npc.Order == "hold" ? seconds : WalkShare * seconds);
        else if (npc.Order == "withdraw" || npc.Order == "flee")
            npc.Pos = Run(npc.Pos, playerPos, -seconds);
    }

    void HitBack(double seconds)
    {
        var foe = npcs.Find(IsFighting);
        if (foe == null)
            return;
        foe.Health -= KillsPerSecond * seconds;
        if (foe.Health <= 0) {
            director.ReportKilled(foe.Id, Player);
            npcs.Remove(foe);
            kills++;
        }
    }

    // Those whom other NPCs have killed.
    void ClearTheFallen()
    {
        foreach (var npc in npcs.FindAll(fallen => fallen.Health <= 0)) {
            director.ReportKilled(npc.Id);
            npcs.Remove(npc);
        }
    }

    void FetchItem(double seconds)
    {
        if (items.Count == 0)
            return;
        playerPos = Run(playerPos, items[0].Pos, seconds);
        if (Distance(playerPos, items[0].Pos) <= PickupMeters) {
            Console.WriteLine($"picked_up {items[0].Id}");
            health += ItemHealing;
            director.ReportPickedUp(items[0].Id, Player);
            items.RemoveAt(0);
        }
    }

    void ShowStatus()
    {
        var meters = director.GetMeters(Player);
        string directed = meters == null ? "offline" : FormattableString.Invariant(
            $"phase {meters.Phase}, intensity {meters.Intensity:F2}, target {meters.TargetIntensity:F2}, notoriety {meters.Notoriety}");
        foreach (var track in meters?.Tracks ?? new Dictionary<string, int>())
            directed += track.Value > 0 ? $", {track.Key} {track.Value}" : "";
        Console.WriteLine($"health {health:F0}, {directed}");
    }
}
#endif
