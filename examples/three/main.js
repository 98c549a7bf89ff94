// Streams hills into a three.js scene, and digs where you double-click.
import { load } from 'esker';
import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';

const esker = await load();
const world = esker.createWorld(`
    world = { seed = 7, spacing = 4 }
    height = [{ step = "noise", frequency = 0.0012, octaves = 6, gain = 0.45, amplitude = 130 }, { step = "thermal" }]
    layer = [
        { name = "grass", color = "#6f8f45" },
        { name = "rock", color = "#857d72", slope = [32, 90] },
        { name = "snow", color = "#f2f4f7", height = [70, inf] },
    ]`);
const streamer = world.stream({ colors: true, without: ['colliders', 'objects', 'detail'] });

const renderer = new THREE.WebGLRenderer({ antialias: true });
document.body.append(renderer.domElement);
const scene = new THREE.Scene();
scene.background = new THREE.Color('#bcd4ea');
scene.fog = new THREE.Fog('#bcd4ea', 700, 1700);
const sun = new THREE.DirectionalLight('#fff4e0', 2.4);
sun.position.set(-2, 2, 1);
scene.add(sun, new THREE.HemisphereLight('#cfe2ff', '#4a4433', 1));
const camera = new THREE.PerspectiveCamera(55, 1, 1, 3000);
camera.position.set(0, 260, 420);
const controls = new OrbitControls(camera, renderer.domElement);
const material = new THREE.MeshLambertMaterial({ vertexColors: true });
const linear = Array.from({ length: 256 }, (_, byte) => new THREE.Color(byte).b); // Esker's colours are sRGB.

/** @param {import('esker').Mesh} mesh */
function geometryOf({ positions, normals, paint, indices }) {
    return new THREE.BufferGeometry()
        .setAttribute('position', new THREE.BufferAttribute(positions, 3))
        .setAttribute('normal', new THREE.BufferAttribute(normals, 3))
        .setAttribute('color', new THREE.BufferAttribute(Float32Array.from(paint, (byte) => linear[byte] ?? 0), 4))
        .setIndex(new THREE.BufferAttribute(indices, 1));
}

/** @type {THREE.Mesh[]} */
const tiles = [];

/** @param {import('esker').Change[]} changes */
function carryOut(changes) {
    for (const change of changes) {
        const tile = (tiles[change.slot] ??= new THREE.Mesh(undefined, material));
        if ('mesh' in change) {
            tile.geometry.dispose();
            tile.geometry = geometryOf(change.mesh);
            tile.position.copy(change.mesh.origin);
        } else if (change.action === 'show') {
            scene.add(tile);
        } else {
            scene.remove(tile);
            if (change.action === 'drop') tile.geometry.dispose();
        }
    }
}

renderer.domElement.addEventListener('dblclick', ({ clientX, clientY }) => {
    const far = new THREE.Vector3((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight, 1).unproject(camera);
    const hit = world.raycast(camera.position, far);
    if (hit) world.apply({ kind: 'lower', centre: hit.position, radius: 60, metres: 40 });
});

function fitWindow() {
    renderer.setSize(innerWidth, innerHeight);
    camera.aspect = innerWidth / innerHeight;
    camera.updateProjectionMatrix();
}
addEventListener('resize', fitWindow);
fitWindow();

carryOut(streamer.waitForAll(controls.target));
renderer.setAnimationLoop(() => {
    carryOut(streamer.update(controls.target));
    renderer.render(scene, camera);
});
