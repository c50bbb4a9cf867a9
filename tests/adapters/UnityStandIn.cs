// The few names of Unity's that DirectorBehaviour.cs uses, so that the linter can compile it against
// the client. This shows nothing of how it runs in Unity.
namespace UnityEngine
{
    public class MonoBehaviour {}

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
    }

    public static class Time { public static double timeAsDouble => 0; }

    public static class Debug { public static void LogWarning(object message, MonoBehaviour context) {} }

    namespace AI
    {
        public struct NavMeshTriangulation
        {
            public Vector3[] vertices;
            public int[] indices;
        }

        public static class NavMesh
        {
            public static NavMeshTriangulation CalculateTriangulation() => new NavMeshTriangulation();
        }
    }
}
