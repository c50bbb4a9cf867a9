// Sends frames of 4 players and 75 NPCs, and counts the bytes that they allocate on this thread.
using System;
using System.Threading;
using EncounterDirector;

static class Crowd
{
    const int Players = 4, Npcs = 75, FramesToWarmUp = 20, FramesToCount = 200;

    static readonly DirectorClient director = Programs.Connect("crowd");
    static readonly string[] ids = new string[Players + Npcs];
    static readonly Action<Frame> describe = Describe;
    static readonly Random random = new Random(1);
    static int frames;

    static Vec Somewhere() => new Vec((float)(200 * random.NextDouble()), 0, 200 * random.NextDouble());

    static void Describe(Frame frame)
    {
        for (int i = 0; i < Players; i++) {
            var player = frame.AddPlayer(ids[i], i == 0 ? new Vec(100.1f, -0.05f, 1234567.891) : Somewhere());
            player.Facing = new Vec(1, 0, -4e-8f);
            player.Resources["health"] = 99.9f;
        }
        for (int i = 0; i < Npcs; i++) {
            var npc = frame.AddNpc(ids[Players + i], "cop", Somewhere());
            npc.Health = (float)random.NextDouble();
            if (i == frames % Npcs)
                npc.State = "alert";
        }
        frame.Values["hour"] = 22.3f;
        frame.Values["third"] = 1 / 3.0;
        frame.Values["huge"] = 1e20f;
        frame.Values["id"] = (1L << 60) + 1;
        frames++;
    }

    // The clock is a float, as Unity's is, and is more than a frame on after each frame.
    static void PlayUntil(int lastFrame)
    {
        for (; frames < lastFrame; Thread.Sleep(1))
            director.Update((float)(frames / 5.0), describe);
    }

    public static void Play()
    {
        for (int i = 0; i < ids.Length; i++)
            ids[i] = (i < Players ? "p" : "n") + i;
        director.Warned += text => Console.WriteLine("warned " + text);
        PlayUntil(FramesToWarmUp);
        long before = GC.GetAllocatedBytesForCurrentThread();
        PlayUntil(FramesToWarmUp + FramesToCount);
        Console.WriteLine((GC.GetAllocatedBytesForCurrentThread() - before) / FramesToCount + " bytes a frame");
    }
}
