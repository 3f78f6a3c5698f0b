import { Hand } from 'lucide-react';
import { steer } from './navigation.ts';
import type { Tool } from './tool.ts';

export const handTool: Tool = {
  id: 'hand',
  title: 'Pan and orbit',
  key: 'H',
  icon: Hand,
  hint: 'Drag to pan; Alt-drag orbits a model. With any tool, the middle and right buttons do the same.',
  aim: ({ alt }, { flat }) => steer(alt && !flat ? 'orbit' : 'pan'),
};
