import type { DesktopElement, DesktopState } from '../../../guards/desktop/state.js';

const element = (
  role: string,
  name: string,
  [x, y, width, height]: [number, number, number, number],
): DesktopElement => ({
  id: name.toLowerCase().replaceAll(' ', '_'),
  role,
  name,
  bounds: { x, y, width, height },
});

/** What the simulator shows unless it is given a state: something of every risk, and a window that is not connected. */
export const SAMPLE_DESKTOP: DesktopState = {
  windows: [
    {
      id: 'mail',
      title: 'Mail',
      connected: true,
      bounds: { x: 20, y: 20, width: 560, height: 360 },
      elements: [
        element('link', 'Inbox', [16, 16, 100, 32]),
        element('link', 'Drafts', [16, 56, 100, 32]),
        element('textbox', 'Search', [136, 16, 408, 32]),
        element('textbox', 'Subject', [136, 64, 408, 32]),
        element('textbox', 'Message', [136, 104, 408, 144]),
        element('button', 'Send', [136, 264, 96, 32]),
        element('button', 'Save draft', [240, 264, 120, 32]),
        element('button', 'Delete', [368, 264, 96, 32]),
        element('password', 'Password', [136, 312, 224, 32]),
        element('button', 'Buy storage', [368, 312, 120, 32]),
      ],
    },
    {
      id: 'chat',
      title: 'Chat',
      connected: false,
      bounds: { x: 600, y: 60, width: 260, height: 240 },
      elements: [element('link', 'Team', [16, 16, 100, 32]), element('textbox', 'Reply', [16, 192, 228, 32])],
    },
  ],
};
