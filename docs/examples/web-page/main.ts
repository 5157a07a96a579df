import { createEngine } from 'reins';
import { cart } from 'reins/cart';

const engine = createEngine({ body: cart() });
const input = document.querySelector('input')!;

document.querySelector('form')!.addEventListener('submit', (event) => {
  event.preventDefault();
  void engine.submit(input.value).then(({ reply }) => (document.querySelector('output')!.value = reply));
  input.value = '';
});
document.querySelector('#stop')!.addEventListener('click', () => engine.stop());
engine.subscribe(({ state }) => (document.querySelector('pre')!.textContent = JSON.stringify(state?.pose)));
