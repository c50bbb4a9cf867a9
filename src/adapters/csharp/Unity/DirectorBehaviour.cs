// Untested in Unity.
#if UNITY_2021_3_OR_NEWER
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.AI;

namespace EncounterDirector
{
    /// <summary>Keeps a DirectorClient running. Subscribe to Describe and to Client's events in Start.</summary>
    public sealed class DirectorBehaviour : MonoBehaviour
    {
        public DirectorSettings Settings = new DirectorSettings();

        /// <summary>Raised when a frame is due. Each player, NPC and item adds itself.</summary>
        public event Action<Frame> Describe;

        public DirectorClient Client { get; private set; }

        /// <summary>Sends every navigation mesh that is loaded. Call it after each level load.</summary>
        public void SendNavMesh(IDictionary<string, object> restOfMap = null)
        {
            var mesh = NavMesh.CalculateTriangulation();
            Client.SendMesh(Array.ConvertAll(mesh.vertices, Vectors.ToVec), mesh.indices, restOfMap);
        }

        void Awake()
        {
            Client = new DirectorClient(Settings);
            Client.Warned += text => Debug.LogWarning("director: " + text, this);
        }

        void LateUpdate() => Client?.Update(Time.timeAsDouble, Describe ?? (frame => {}));

        void OnDestroy() => Client?.Dispose();
    }

    public static class Vectors
    {
        public static Vec ToVec(this Vector3 pos) => new Vec(pos.x, pos.y, pos.z);

        public static Vector3 ToVector3(this Vec pos) => new Vector3((float)pos.X, (float)pos.Y, (float)pos.Z);
    }
}
#endif
