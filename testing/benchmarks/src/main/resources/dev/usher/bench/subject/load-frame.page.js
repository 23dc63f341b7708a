// Loads a frame, which the browser pauses while any session has allowed origins, and removes it.
async () => {
  const frame = document.createElement("iframe");
  frame.src = "/me";
  await new Promise((loaded) => {
    frame.onload = loaded;
    document.body.append(frame);
  });
  if (!frame.contentDocument) throw new Error("The frame was blocked");
  frame.remove();
};
