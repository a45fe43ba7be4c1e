// The viewer's controls. Names of files go into the page only as text.
import { find, make } from '../elements.js';
import { askForFiles, onDrop } from './drops.js';

export class Panel {
  #take;

  /** `take` gets pairs of a path and a File, or a promise of them, and `choose` gets a path. */
  constructor({ take, choose, forget }) {
    this.#take = take;
    onDrop(take);
    find('#add-files').onclick = () => askForFiles({ multiple: true }, take);
    find('#add-folder').onclick = () => askForFiles({ webkitdirectory: true }, take);
    find('#forget').onclick = forget;
    find('#dismiss').onclick = () => this.tell();
    find('#choice').onchange = ({ target }) => choose(target.value);
  }

  showChoices({ choices, chosen }) {
    const options = choices.map((path) => new Option(path, path, false, path === chosen));
    find('#choice').replaceChildren(...options);
    find('#choice').parentElement.hidden = choices.length < 2;
  }

  /** `lines` go under the `heading`, on the stage. With no heading there is no notice. */
  tell(heading = '', lines = []) {
    find('#notice').hidden = heading === '';
    find('#notice h2').textContent = heading;
    find('#notice ul').replaceChildren();
    for (const line of lines) find('#notice ul').append(make('li', {}, line));
  }

  /** A file that is picked for a path takes that path, whatever its own name and folder are. */
  askFor(path, missing) {
    const pickers = missing.map((wanted) => {
      const onclick = () => askForFiles({}, ([[, file]]) => this.#take([[wanted, file]]));
      return make('button', { onclick }, wanted);
    });
    const these = missing.length === 1 ? 'one more file' : `${missing.length} more files`;
    this.tell(`${path} needs ${these}. Drop files or their folder, or click a name.`, pickers);
  }
}
