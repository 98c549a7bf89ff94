// The functions of esker.h. Every struct and string goes by pointer, so that no runtime copies or converts one.
using System;
using System.Runtime.InteropServices;

namespace Esker
{
    static unsafe class Native
    {
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        const string File = "__Internal";
#else
        const string File = "esker";
#endif
        const CallingConvention C = CallingConvention.Cdecl;

        [DllImport(File, CallingConvention = C)]
        public static extern byte* esker_message();

        [DllImport(File, CallingConvention = C)]
        public static extern byte* esker_version();

        [DllImport(File, CallingConvention = C)]
        public static extern uint esker_features();

        [DllImport(File, CallingConvention = C)]
        public static extern byte* esker_preset_name(int index);

        [DllImport(File, CallingConvention = C)]
        public static extern byte* esker_preset(byte* name);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_world_create(byte* recipe, NativeWorldOptions* options,
            IntPtr* world);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_world_from_heights(float* heights, int columns, int rows,
            double spacing, NativeWorldOptions* options, IntPtr* world);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_world_open(byte* path, NativeWorldOptions* options, IntPtr* world);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_world_save(World world, byte* path, int replace);

        [DllImport(File, CallingConvention = C)]
        public static extern void esker_world_destroy(IntPtr world);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_world_info(World world, WorldInfo* info);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_world_layer(World world, int index, NativeLayer* layer);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_world_name(World world, int list, int index, byte** name);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_world_hash(World world, Area* area, ulong* hash);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_height(World world, double x, double z, float* height);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_surface(World world, double x, double z, Surface* surface);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_raycast(World world, Segment* ray, Hit* hit);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_heights(World world, Point* points, UIntPtr count, float* heights);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_surfaces(World world, Point* points, UIntPtr count,
            Surface* surfaces);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_raycasts(World world, Segment* rays, UIntPtr count, Hit* hits);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_area_of(World world, WorldRect* rect, int level, Area* area);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_read(World world, Area* area, NativeRead* into);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_objects(World world, WorldRect* rect, WorldObject* objects,
            UIntPtr room, UIntPtr* count);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_objects_near(World world, double x, double z, double radius,
            WorldObject* objects, UIntPtr room, UIntPtr* count);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_edit_init(NativeEdit* edit, UIntPtr size, int kind);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_apply(World world, NativeEdit* edits, UIntPtr count, uint flags,
            EditReport* report);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_begin_stroke(World world);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_end_stroke(World world);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_undo(World world);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_redo(World world);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_take_changed(World world, ChangedArea* areas, UIntPtr room,
            UIntPtr* count);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_mesh_build(World world, long x, long z, int level,
            MeshOptions* options, IntPtr* mesh);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_mesh_data(GroundMesh mesh, MeshData* data);

        [DllImport(File, CallingConvention = C)]
        public static extern void esker_mesh_destroy(IntPtr mesh);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_collider_build(World world, long x, long z, int step,
            IntPtr* collider);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_collider_data(GroundCollider collider, ColliderData* data);

        [DllImport(File, CallingConvention = C)]
        public static extern void esker_collider_destroy(IntPtr collider);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_streamer_create(World world, StreamOptions* options,
            IntPtr* streamer);

        [DllImport(File, CallingConvention = C)]
        public static extern void esker_streamer_destroy(IntPtr streamer);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_streamer_update(Streamer streamer, Viewer* viewers,
            UIntPtr viewerCount, int wait, Change** changes, UIntPtr* count);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_streamer_mesh(Streamer streamer, int slot, MeshData* data);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_streamer_morph(Streamer streamer, int slot, float* morph);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_streamer_collider(Streamer streamer, int slot, ColliderData* data);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_streamer_batch(Streamer streamer, int slot, int index,
            BatchData* data);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_streamer_detail(Streamer streamer, int slot, DetailData* data);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_streamer_ready(Streamer streamer, double x, double z);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_streamer_height(Streamer streamer, double x, double z,
            float* height, int* level);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_streamer_stats(Streamer streamer, StreamStats* stats);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_client_create(byte* token, NativeWorldOptions* options,
            IntPtr* client);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_client_dial(byte* address, byte* token, NativeWorldOptions* options,
            IntPtr* client);

        [DllImport(File, CallingConvention = C)]
        public static extern void esker_client_destroy(IntPtr client);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_client_connect(Client client, NativeLink* link);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_client_receive(Client client, byte* message, UIntPtr bytes);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_client_disconnect(Client client);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_client_set_token(Client client, byte* token);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_client_follow(Client client, WorldRect* areas, UIntPtr count,
            double horizon);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_client_poll(Client client, NativeEvent* next);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_client_world(Client client, IntPtr* world);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_client_info(Client client, ClientInfo* info);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_authority_create(World world, NativeAuthorityOptions* options,
            IntPtr* authority);

        [DllImport(File, CallingConvention = C)]
        public static extern void esker_authority_destroy(IntPtr authority);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_authority_connect(Authority authority, NativeLink* link,
            ulong* connection);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_authority_receive(Authority authority, ulong connection,
            byte* message, UIntPtr bytes);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_authority_disconnect(Authority authority, ulong connection);

        [DllImport(File, CallingConvention = C)]
        public static extern Status esker_authority_update(Authority authority);
    }
}
