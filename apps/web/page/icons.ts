// Line drawings, 24 units a side.

const paths: Record<string, string> = {
    move: 'M12 3v18M3 12h18M9.5 5.5 12 3l2.5 2.5M9.5 18.5 12 21l2.5-2.5M5.5 9.5 3 12l2.5 2.5M18.5 9.5 21 12l-2.5 2.5',
    raise: 'M2 20c5 0 6-7 10-7s5 7 10 7M12 9V3M9 6l3-3 3 3',
    lower: 'M2 13c5 0 6 8 10 8s5-8 10-8M12 4v9M9 10l3 3 3-3',
    flatten: 'M2 20l4-7h12l4 7M12 3v6M9 6l3 3 3-3',
    smooth: 'M3 9l4-5 3 5 4-5 3 5 4-4M3 18c3-4 6-4 9-1.5s6 2 9-1',
    erode: 'M2 21l6-9 4 6 3-4 7 7M9 3 8 7M14 4l-1 5M19 5l-1 5',
    paint: 'M20 3c-4 2-8 6-10 10l2.5 2.5C16 13 19.5 8 21 4zM10 13c-5 0-3 6-7 7 5 2 10 0 9.5-4.5',
    erase: 'M8 20l-5-5L14 4l7 7-9 9zM8 10l7 7M12 20h9',
    hole: 'M3 13a9 5.5 0 1 0 18 0 9 5.5 0 1 0-18 0M5 16c3-5 11-5 14 0',
    fill: 'M3 16a9 4.5 0 1 0 18 0 9 4.5 0 1 0-18 0M12 3v6M9 6h6M8 16h8',
    clear: 'M10 4 6 11h2l-4 6h12l-4-6h2zM10 17v4M17 4l5 5M22 4l-5 5',
    undo: 'M8 5 4 9l4 4M4 9h10a5.5 5.5 0 0 1 0 11h-4',
    redo: 'm16 5 4 4-4 4M20 9H10a5.5 5.5 0 0 0 0 11h4',
    recipe: 'M8 7l-5 5 5 5M16 7l5 5-5 5M13.5 5l-3 14',
    frame: 'M3 8V4h4M17 4h4v4M21 16v4h-4M7 20H3v-4M7 15l3.5-6 3 4 1.5-1.5 2 3.5z',
    help: 'M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M9.5 9.5a2.5 2.5 0 1 1 4 2c-1 .7-1.5 1-1.5 2M12 16.5v.1',
    share: 'M10 14a4 4 0 0 0 6 0l3.5-3.5a4.2 4.2 0 0 0-6-6L12 6M14 10a4 4 0 0 0-6 0l-3.5 3.5a4.2 4.2 0 0 0 6 6L12 18',
    dice: 'M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3M8.5 8.5h.1M15.5 8.5h.1M12 12h.1M8.5 15.5h.1M15.5 15.5h.1',
};

export function icon(name: string): SVGElement {
    const space = 'http://www.w3.org/2000/svg';
    const drawing = document.createElementNS(space, 'svg');
    drawing.setAttribute('viewBox', '0 0 24 24');
    drawing.setAttribute('aria-hidden', 'true');
    drawing.appendChild(document.createElementNS(space, 'path')).setAttribute('d', paths[name] ?? '');
    return drawing;
}
