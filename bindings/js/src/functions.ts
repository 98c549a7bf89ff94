// What the module exports. A letter stands for each argument: p a pointer, i 32 bits, j 64 bits, d a double.
export const signatures = {
    calloc: 'ii', free: 'p',
    esker_js_log: '', esker_js_send: '',
    esker_message: '', esker_version: '', esker_preset_name: 'i', esker_preset: 'p',

    esker_world_create: 'ppp', esker_world_from_heights: 'piidpp', esker_world_destroy: 'p',
    esker_world_info: 'pp', esker_world_layer: 'pip', esker_world_name: 'piip', esker_world_hash: 'ppp',
    esker_height: 'pddp', esker_surface: 'pddp', esker_raycast: 'ppp', esker_heights: 'ppip', esker_raycasts: 'ppip',
    esker_area_of: 'ppip', esker_read: 'ppp', esker_objects: 'pppip', esker_objects_near: 'pdddpip',

    esker_edit_init: 'pii', esker_apply: 'ppiip', esker_begin_stroke: 'p', esker_end_stroke: 'p',
    esker_undo: 'p', esker_redo: 'p', esker_take_changed: 'ppip',

    esker_mesh_build: 'pjjipp', esker_mesh_data: 'pp', esker_mesh_destroy: 'p',
    esker_collider_build: 'pjjip', esker_collider_data: 'pp', esker_collider_destroy: 'p',

    esker_streamer_create: 'ppp', esker_streamer_destroy: 'p', esker_streamer_update: 'ppiipp',
    esker_streamer_mesh: 'pip', esker_streamer_morph: 'pip', esker_streamer_collider: 'pip', esker_streamer_batch: 'piip',
    esker_streamer_detail: 'pip', esker_streamer_ready: 'pdd', esker_streamer_height: 'pddpp',
    esker_streamer_stats: 'pp',

    esker_client_create: 'ppp', esker_client_destroy: 'p', esker_client_connect: 'pp', esker_client_receive: 'ppi',
    esker_client_disconnect: 'p', esker_client_set_token: 'pp', esker_client_follow: 'ppid', esker_client_poll: 'pp',
    esker_client_world: 'pp', esker_client_info: 'pp',
} as const;

type Arguments<Letters> = Letters extends `${infer First}${infer Rest}`
    ? [First extends 'j' ? bigint : number, ...Arguments<Rest>]
    : [];

export type Functions = {
    [Name in keyof typeof signatures]: (...args: Arguments<(typeof signatures)[Name]>) => number;
};
