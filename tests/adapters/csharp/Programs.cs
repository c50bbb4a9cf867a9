// Runs the example or the test program that the argument names.
using System;
using System.Collections.Generic;
using EncounterDirector;

static class Programs
{
    public static DirectorClient Connect(string world) => new DirectorClient(new DirectorSettings {
        Url = Environment.GetEnvironmentVariable("DIRECTOR_URL"),
        Token = Environment.GetEnvironmentVariable("DIRECTOR_TOKEN"),
        World = world,
    });

    static void Main(string[] arguments) => new Dictionary<string, Action> {
        ["example"] = Example.Main, ["crowd"] = Crowd.Play, ["level"] = Level.Play, ["living"] = Living.Play,
        ["routes"] = Routes.Play, ["scripted"] = Scripted.Play,
    }[arguments[0]]();
}
