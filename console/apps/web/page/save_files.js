// Downloading and restoring saves. The files are those of Sprat's own saves folder.

import { Wasm } from "./wasm.js";

/** Twice what a save may hold, which leaves room for comments and line ends. */
const FILE_SIZE_MAX = 2 << 20;

export class SaveFiles {
  /** @type {Set<string>} the files that this game has asked for. The site may keep other games'. */
  #names = new Set();
  /** @type {string[]} */
  #restored = [];
  #shelf;

  /** @param {import("./shelf.js").Shelf} shelf */
  constructor(shelf) {
    this.#shelf = shelf;
    const { id } = document.documentElement.dataset;
    if (id) this.#names.add(`${id}.store`);
  }

  /** @param {string} name on the shelf, which the cart has read */
  note(name) {
    if (name.startsWith("saves/")) this.#names.add(name.slice("saves/".length));
  }

  get areUsed() {
    return this.#names.size > 0;
  }

  get canUndo() {
    return this.#restored.length > 0;
  }

  get saved() {
    return [...this.#names].filter((name) => this.#shelf.texts.get(`saves/${name}`));
  }

  download() {
    for (const name of this.saved) {
      const link = document.createElement("a");
      const text = this.#shelf.texts.get(`saves/${name}`) ?? "";
      link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
      link.download = name;
      link.click();
    }
  }

  /**
   * A browser numbers a second download, as `reef (1).store`, and a phone may add `.txt`.
   * @param {string} fileName
   */
  #nameOf(fileName) {
    const plain = fileName.toLowerCase().replace(/\.(txt|bin)$/, "");
    const unnumbered = plain.replace(/ ?\(\d+\)|( copy|[ -]\d+)(?=\.\w+$)/, "");
    return [plain, unnumbered].find((name) => this.#names.has(name));
  }

  /**
   * Checks all the files before it changes anything, and throws what is wrong with one.
   * @param {File[]} files
   * @param {WebAssembly.Module} module
   */
  async restore(files, module) {
    const wasm = await Wasm.load(module, {});
    const checked = [];
    for (const file of files) {
      const name = this.#nameOf(file.name);
      const text = name && file.size <= FILE_SIZE_MAX ? await file.text() : "";
      if (!name) {
        const own = [...this.#names].join(" or ");
        throw new Error(`${file.name} is not this game's save, which is called ${own}.`);
      }
      if (!wasm.give(text).storage_is_a_save()) {
        throw new Error(`${file.name} is damaged, or is not a save. Nothing has changed.`);
      }
      checked.push({ name, text });
    }
    this.#restored = checked.map(({ name }) => name);
    for (const { name, text } of checked) this.#replace(name, text);
  }

  undo() {
    for (const name of this.#restored.splice(0)) {
      this.#replace(name, this.#shelf.texts.get(`replaced/${name}`) ?? "");
    }
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  #replace(name, text) {
    this.#shelf.store(`replaced/${name}`, this.#shelf.texts.get(`saves/${name}`) ?? "");
    this.#shelf.store(`saves/${name}`, text);
  }
}
