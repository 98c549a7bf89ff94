// Sharing, the settings, and the last word after a failure.
import { qualityNames, type Send } from '../shared/messages';
import { box, button, dialog, element, input } from './dom';

export function setUpDialogs(send: Send): void {
    for (const close of document.querySelectorAll<HTMLElement>('[data-close]')) close.onclick = () => close.closest('dialog')?.close();
    button('share').onclick = () => send({ kind: 'share' });
    button('copy').onclick = () => void copyLink();
    button('show-help').onclick = () => {
        box('hash').textContent = '';
        dialog('help-dialog').showModal();
    };
    button('find-hash').onclick = () => send({ kind: 'hash' });
    const quality = element('quality', HTMLSelectElement);
    quality.append(...qualityNames.map((name) => new Option(name)));
    quality.onchange = () => send({ kind: 'quality', level: quality.selectedIndex > 0 ? quality.selectedIndex - 1 : null });
}

export function showQuality(name: string): void {
    const quality = element('quality', HTMLSelectElement);
    const automatic = quality.options[0];
    if (automatic) automatic.text = quality.selectedIndex === 0 ? `Automatic (${name})` : 'Automatic';
}

export function showLink(fragment: string, shared: boolean): void {
    input('link').value = new URL(`#${fragment}`, location.href).href;
    box('share-note').textContent = shared
        ? 'The link joins this server, at this view. It holds no token.'
        : 'The link holds the recipe, your edits and this view. Nothing is uploaded, and whoever opens it gets exactly the same ground.';
    button('copy').textContent = 'Copy the link';
    if (!dialog('share-dialog').open) dialog('share-dialog').showModal();
}

async function copyLink(): Promise<void> {
    try {
        await navigator.clipboard.writeText(input('link').value);
        button('copy').textContent = 'Copied';
    } catch {
        // A page over plain HTTP has no clipboard.
        input('link').focus();
        input('link').select();
        button('copy').textContent = 'Selected: copy it';
    }
}

export function showFailure(message: string): void {
    document.body.dataset.state = 'failed';
    for (const open of document.querySelectorAll('dialog')) open.close();
    box('failure-text').textContent = message.charAt(0).toUpperCase() + message.slice(1);
    box('failure').hidden = false;
    button('reload').onclick = () => location.reload();
    button('restart').onclick = () => location.assign(location.pathname);
}
