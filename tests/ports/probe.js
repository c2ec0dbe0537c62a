// Runs before each page that the tests open, and listens to it from outside as `probe`.

const probe = (window.probe = {
  lines: [], // from printh()
  errors: [],
  isReady: false,
  frames: 0, // that the page has asked of its worker
  turns: 0,
  views: 0,
  fault: () => document.querySelector("#save-fault")?.textContent,
  failure: () => document.querySelector("#failure:not([hidden]) pre")?.textContent,
});
addEventListener("error", (event) => probe.errors.push(event.message));
addEventListener("unhandledrejection", (event) => probe.errors.push(String(event.reason)));
addEventListener("pointerup", () => (probe.tapMs ??= performance.now()), true);

/** Goes before the worker's own script. */
function inWorker() {
  console.log = (text) => postMessage({ kind: "probe line", text });
  const { instantiate } = WebAssembly;
  const requests = [];
  let game, module, imports, carts;
  WebAssembly.instantiate = async (...given) => {
    [module, imports] = given;
    const send = imports.page.send_sound;
    imports.page.send_sound = (address, size) => {
      if (self.onRequest) self.onRequest(new Uint8Array(game.memory.buffer, address, size).slice());
      else send(address, size);
    };
    const instance = await instantiate(module, imports);
    game = instance.exports;
    return instance;
  };

  // Plays frames at full speed. What the worklet would be sent goes to a mixer at 44,100 Hz.
  async function rush({ frames, keepsSound }) {
    const { exports: mixer } = await instantiate(module, {
      ...imports,
      page: { ...imports.page, send_sound() {} },
    });
    const give = (bytes) => {
      const address = mixer.bridge_room(bytes.length);
      new Uint8Array(mixer.memory.buffer, address).set(bytes);
      return mixer;
    };
    mixer._initialize();
    give(carts).speaker_start(44100);
    self.onRequest = (request) => requests.push(request);
    const samples = new Float32Array(keepsSound ? frames * 1470 : 0);
    const obey = () => requests.splice(0).forEach((request) => give(request).speaker_obey());
    const batch = keepsSound ? 1 : 10;
    const batchesMs = [];
    game.game_play();
    for (let frame = 0; frame < frames; frame += batch) {
      const startMs = performance.now();
      for (let i = 0; i < batch; i++) game.game_play();
      batchesMs.push(performance.now() - startMs);
      obey();
      const address = mixer.speaker_render(735);
      if (keepsSound) samples.set(new Float32Array(mixer.memory.buffer, address, 1470), frame * 1470);
    }
    const memory = game.memory.buffer.byteLength + mixer.memory.buffer.byteLength;
    postMessage({ kind: "probe rushed", samples, batchesMs, memory });
  }
  addEventListener("message", (event) => {
    carts ??= event.data.carts;
    if (event.data.kind !== "probe rush") return;
    event.stopImmediatePropagation();
    rush(event.data).catch((error) => postMessage({ kind: "failed", text: String(error) }));
  });
}

window.Blob = class extends Blob {
  constructor(parts, options) {
    const isWorker = typeof parts[0] === "string" && parts[0].includes("game_open");
    super(isWorker ? [`(${inWorker})();`, ...parts] : parts, options);
  }
};

window.Worker = class extends Worker {
  constructor(address) {
    super(address);
    Object.assign(probe, { worker: this, isReady: false });
    this.addEventListener("message", ({ data }) => {
      if (data.kind === "probe line") probe.lines.push(data.text);
      if (data.kind === "probe rushed") probe.rushed = data;
      if (data.kind === "ready") probe.isReady = true;
      if (data.kind === "view" && !probe.views++) probe.firstFrameMs = performance.now();
    });
  }

  postMessage(message, transfer) {
    if (message.kind === "turn") {
      if (probe.holdsTurns) return;
      probe.frames += message.frames;
      probe.turns++;
    }
    super.postMessage(message, transfer);
  }
};

const { connect } = AudioNode.prototype;
AudioNode.prototype.connect = function (target) {
  if (target instanceof AudioDestinationNode) {
    probe.audio = this.context;
    connect.call(this, (probe.ear = new AnalyserNode(this.context)));
  } else {
    probe.source = this.constructor.name;
  }
  return connect.call(this, target);
};

/** The highest of the last samples that went to the device. */
probe.peak = () => {
  const samples = new Float32Array(2048);
  probe.ear.getFloatTimeDomainData(samples);
  return probe.audio.state === "running" ? Math.max(...samples) : 0;
};

/** Drops a replay on the page as a user would, but leaves the playing to probe.rush(). */
probe.dropReplay = (text) => {
  Object.assign(probe, { holdsTurns: true, isReady: false });
  const drop = new Event("drop");
  drop.dataTransfer = { files: [new File([text], "a.replay")] };
  dispatchEvent(drop);
};

probe.rush = (frames, keepsSound) => {
  probe.rushed = undefined;
  probe.worker.postMessage({ kind: "probe rush", frames, keepsSound });
};

probe.rushedSamples = () =>
  new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1]);
    reader.readAsDataURL(new Blob([probe.rushed.samples]));
  });

/** Stands in for a display of that rate, and returns the frames that were played on it. */
probe.display = async (hertz, seconds, gapMs = 0) => {
  if (!probe.refresh) {
    await new Promise((resolve) => {
      window.requestAnimationFrame = (callback) => resolve((probe.refresh = callback));
    });
    probe.nowMs = performance.now();
  }
  const before = probe.frames;
  probe.nowMs += gapMs;
  for (let i = 0; i < hertz * seconds; i++) {
    while (probe.views < probe.turns) await new Promise((resolve) => setTimeout(resolve));
    probe.refresh((probe.nowMs += 1000 / hertz));
  }
  return probe.frames - before;
};
