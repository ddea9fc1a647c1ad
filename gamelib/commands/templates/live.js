// What the course adds to JupyterLite's page. It runs before JupyterLite does.
(() => {
  // A browser may reuse a file for days without asking, and would miss this week's lessons.
  const plainFetch = window.fetch.bind(window);
  window.fetch = (resource, options) => plainFetch(resource, { ...options, cache: "no-cache" });

  // Each link has its own set of tabs. Otherwise it would reopen every notebook of the term so
  // far, and load a Python for each. Files are the same in all.
  const query = new URLSearchParams(location.search);
  if (query.has("path") && !query.has("workspace")) {
    const name = query.get("path").replace(/\W/g, "_");
    history.replaceState(null, "", `${location.search}&workspace=${name}${location.hash}`);
  }

  const part = (name) => document.getElementById(`course-${name}`);

  function showBar(app) {
    document.body.append(part("parts").content);
    new ResizeObserver(() => {
      document.body.style.setProperty("--course-bar-height", `${part("bar").offsetHeight}px`);
      app.shell.fit();
    }).observe(part("bar"));
    part("more").onclick = () => part("help").showModal();
    for (const button of part("bar").querySelectorAll("[data-command]")) {
      const { command } = button.dataset;
      button.onclick = () => app.commands.execute(command);
      const update = () => (button.disabled = !app.shell.currentWidget?.context);
      app.shell.currentChanged.connect(update);
      update();
    }
  }

  // As saving.py does. A widget's live view dies with its kernel, and would show as an error.
  function saveStillPictures(contents) {
    const save = contents.save.bind(contents);
    contents.save = (path, model) => {
      if (!model?.content?.cells || model.content.metadata?.widgets) return save(path, model);
      const content = JSON.parse(JSON.stringify(model.content));
      for (const output of content.cells.flatMap((cell) => cell.outputs ?? [])) {
        delete output.data?.["application/vnd.jupyter.widget-view+json"];
      }
      return save(path, { ...model, content });
    };
  }

  // JupyterLite finds a session by its file's name, without the folder. A lesson and its sheet
  // have one name, so opening the second would end the kernel of the first, and start none.
  function keepKernelsApart(sessions) {
    const start = sessions.startNew.bind(sessions);
    sessions.startNew = (options, ...rest) => start({ ...options, name: options.path }, ...rest);
  }

  // A notebook may be open in two of the browser's tabs. The one that was left behind would show
  // old answers, and at the first key would offer to write them over the new ones.
  async function catchUp(app) {
    for (const { context } of [...app.shell.widgets("main")]) {
      if (!context?.isReady) continue;
      const asking = app.serviceManager.contents.get(context.path, { content: false });
      const stored = await asking.catch(() => null);
      const isNewer = stored?.last_modified > context.contentsModel.last_modified;
      if (isNewer && !context.model.dirty) await context.revert();
    }
  }

  // A saved copy hides the published one, so a student would never see a correction.
  async function warnIfRepublished(app) {
    const context = app.shell.currentWidget?.context;
    part("changed").hidden = true;
    if (!/^(notebooks|exercises)\/.*\.ipynb$/.test(context?.path)) return;
    await context.ready;
    const answer = await fetch(`../files/${context.path}`).catch(() => null);
    const published = answer?.ok && (await answer.json().catch(() => null));
    const begunFrom = context.model.getMetadata("gamelib_edition");
    if (published && begunFrom && context === app.shell.currentWidget?.context) {
      part("changed").hidden = begunFrom === published.metadata.gamelib_edition;
    }
  }

  const watched = new WeakSet();

  function onShowing(app) {
    const context = app.shell.currentWidget?.context;
    if (context && !watched.has(context)) {
      watched.add(context);
      context.pathChanged.connect(() => warnIfRepublished(app));
    }
    warnIfRepublished(app);
    makeRoom(app);
  }

  // On a small screen, the list of files would leave no room for the notebook.
  function makeRoom(app) {
    if (innerWidth < 900) setTimeout(() => app.shell.collapseLeft());
  }

  async function adapt(app) {
    keepKernelsApart(app.serviceManager.sessions);
    saveStillPictures(app.serviceManager.contents);
    await app.restored;
    showBar(app);
    addEventListener("focus", () => catchUp(app));
    app.shell.currentChanged.connect(() => onShowing(app));
    app.commands.commandExecuted.connect((_, { id, result }) => {
      if (id === "docmanager:show-in-file-browser") result.then(() => makeRoom(app));
    });
    onShowing(app);
    navigator.storage?.persist?.(); // asks the browser not to erase the work when short of space
  }

  // JupyterLite sets this just before it starts, and so before it reopens any notebook.
  Object.defineProperty(window, "jupyterapp", {
    configurable: true,
    set(app) {
      Object.defineProperty(window, "jupyterapp", { value: app });
      adapt(app);
    },
  });
})();
