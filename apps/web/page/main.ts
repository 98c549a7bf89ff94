// The page: it passes input to the worker, and shows what that reports. It generates and draws nothing itself.
import { messageOf, type Order, type Report, type Status } from '../shared/messages';
import { setUpDialogs, showFailure, showLink, showQuality } from './dialogs';
import { box, button, element, notice } from './dom';
import { icon } from './icons';
import { followKeys } from './keys';
import { followMouse } from './mouse';
import { RecipePanel } from './recipe';
import { findHost, Server } from './server';
import { Toolbar } from './toolbar';
import { followTouch } from './touch';

const canvas = element('view', HTMLCanvasElement);
const presets = element('preset', HTMLSelectElement);
const handheld = matchMedia('(pointer: coarse)').matches;
let worker: Worker | null = null;
let server: Server | null = null;
let isOpen = false;
const toolbar = new Toolbar(send);
const recipe = new RecipePanel(send);

function send(order: Order): void {
    worker?.postMessage(order, order.kind === 'start' ? [order.canvas] : []);
}

function showStatus({ state, task, progress, editsHash, canUndo, canRedo, quality }: Status): void {
    Object.assign(document.body.dataset, { state, edits: editsHash });
    box('task').textContent = task;
    box('percent').textContent = state === 'loading' ? `${Math.round(progress * 100)}%` : '';
    box('activity').style.setProperty('--progress', String(progress));
    element('progress', HTMLProgressElement).value = progress;
    button('undo').disabled = !canUndo;
    button('redo').disabled = !canRedo;
    showQuality(quality);
}

/** An address that names no world stands for the server's. */
function namesWorld(fragment: string): boolean {
    const fields = new URLSearchParams(fragment);
    return fields.has('world') || fields.has('preset');
}

/** A join that the address itself asked for is no new entry, which would hold up Back and wipe out Forward. */
function showAddress(fragment: string, fresh: boolean): void {
    const pushes = fresh && (namesWorld(fragment) || namesWorld(location.hash.slice(1)));
    history[pushes ? 'pushState' : 'replaceState'](null, '', `#${fragment}`);
}

function hear(report: Report): void {
    switch (report.kind) {
        case 'presets': {
            const custom = new Option('Custom', '');
            custom.disabled = custom.hidden = true;
            return presets.replaceChildren(custom, ...report.names.map((name) => new Option(name)));
        }
        case 'opened':
            isOpen = true;
            presets.value = report.preset ?? '';
            toolbar.open(report.world);
            recipe.open(report.world, report.source === 'server', report.source === 'recipe');
            if (report.source === 'server') return;
            toolbar.allowEditing(true);
            return server?.showAway();
        case 'connection':
            toolbar.allowEditing(report.connection.mayEdit);
            if (report.connection.state === 'refused' && !isOpen) box('task').textContent = 'Join the server, or choose a preset';
            return server?.showConnection(report.connection);
        case 'status':
            return showStatus(report.status);
        case 'recipeError':
            return recipe.showError(report.message);
        case 'notice':
            return notice(report.message);
        case 'failure':
            return showFailure(report.message);
        case 'address':
            return showAddress(report.fragment, report.fresh);
        case 'share':
            return showLink(report.fragment, report.shared);
        case 'hash':
            box('hash').textContent = report.whole ? report.hash : `${report.hash} (the middle)`;
    }
}

function openAddress(): void {
    const fragment = location.hash.slice(1);
    if (!server || namesWorld(fragment)) return send({ kind: 'link', fragment });
    const joining = server.join(fragment);
    if (!isOpen) box('task').textContent = joining ? 'Joining the server' : 'Join the server, or choose a preset';
}

function followInput(): void {
    const hasBrush = () => toolbar.brush !== null;
    followMouse(canvas, send, hasBrush);
    followTouch(canvas, send, hasBrush);
    followKeys(send, toolbar, recipe);
    button('frame').onclick = () => send({ kind: 'frame' });
    presets.onchange = () => {
        send({ kind: 'preset', name: presets.value });
        canvas.focus(); // Or the keys that fly would choose another.
    };
    box('hint').textContent = handheld ? 'Drag to orbit · Pinch to go nearer' : 'Drag to orbit · Scroll to go nearer · W A S D to fly';
    canvas.addEventListener('pointerup', () => (box('hint').hidden = true), { once: true });
    const resize = () => send({ kind: 'resize', width: canvas.clientWidth, height: canvas.clientHeight, pixelRatio: devicePixelRatio });
    addEventListener('resize', resize);
    resize();
}

async function start(): Promise<void> {
    for (const holder of document.querySelectorAll<HTMLElement>('[data-icon]')) holder.prepend(icon(holder.dataset.icon ?? ''));
    if (location.protocol === 'file:') throw new Error('a browser runs this page only from a web server, such as esker serve --web');
    if (!('OffscreenCanvas' in window)) throw new Error('this browser lacks OffscreenCanvas');
    worker = new Worker('worker.js');
    worker.onmessage = ({ data }: MessageEvent<Report>) => hear(data);
    worker.onerror = ({ message }) => showFailure(message || 'worker.js could not be fetched');
    const calm = matchMedia('(prefers-reduced-motion: reduce)').matches;
    send({ kind: 'start', canvas: canvas.transferControlToOffscreen(), handheld, calm });
    setUpDialogs(send);
    followInput();

    const host = await findHost();
    server = host && new Server(host, send);
    addEventListener('hashchange', openAddress);
    addEventListener('beforeunload', (event) => {
        if (server && server.unanswered > 0) event.preventDefault();
    });
    openAddress();
}

start().catch((error: unknown) => showFailure(messageOf(error)));
