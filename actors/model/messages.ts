import type { Messages } from '../../guards/note.js';

export const modelMessages: Messages = {
  model_assumed: { en: 'The model assumed: {value}.', zh: '模型的推测：{value}。', ja: 'モデルの推測：{value}。' },
};
