/** @typedef {{ id: number, item: string, total: string, status: string }} Order */
/** @typedef {{ name: string, orders: Order[] }} Customer */

/**
 * @param {string} selector
 * @param {ParentNode} [within]
 */
const find = (selector, within = document) =>
  /** @type {HTMLElement} */ (within.querySelector(selector));

/** @param {string} name */
const view = (name) =>
  document.importNode(/** @type {HTMLTemplateElement} */ (find(`#${name}-view`)).content, true);

/** @param {Order} order */
const statusOf = (order) => localStorage.getItem(`order-${order.id}`) ?? order.status;

/** @param {Order} order */
const isUnpaid = (order) => statusOf(order) === "Awaiting payment";

function showLogin() {
  find("nav").replaceChildren();
  find("main").replaceChildren(view("login"));
  const form = /** @type {HTMLFormElement} */ (find("#login"));
  form.onsubmit = async (event) => {
    event.preventDefault();
    const response = await fetch("/api/login", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(Object.fromEntries(new FormData(form))),
    });
    const answer = await response.json();
    find("[role=alert]").textContent = answer.error ?? "";
    if (answer.codeRequired) {
      find("#second-factor").hidden = false;
      find("[name=code]").removeAttribute("disabled");
      find("[name=code]").focus();
    } else if (answer.token) {
      localStorage.setItem("token", answer.token);
      await show();
    }
  };
}

/** @param {Customer} customer */
function showAccount(customer) {
  find("nav").replaceChildren(view("account"));
  find(".customer i").textContent = customer.name[0];
  find("[data-testid=customer]").textContent = customer.name;
  find("[data-testid=basket]").textContent = localStorage.getItem("basket") ?? "0";
  find("#logout").onclick = () => {
    localStorage.clear();
    showLogin();
  };
}

/** @param {Customer} customer */
function showOrders(customer) {
  find("main").replaceChildren(view("orders"));
  for (const order of customer.orders) {
    const row = view("order");
    find(".item", row).textContent = order.item;
    find("small", row).textContent = `Order ${order.id}`;
    find(".total", row).textContent = order.total;
    find(".status", row).textContent = statusOf(order);
    if (isUnpaid(order)) {
      find(".status", row).setAttribute("href", "/pay");
    }
    find(".orders").append(row);
  }
  find("#add").onclick = () => {
    localStorage.setItem("basket", String(Number(localStorage.getItem("basket")) + 1));
    showAccount(customer);
  };
}

/** @param {Order} order */
function showPayment(order) {
  find("main").replaceChildren(view("pay"));
  find(".summary").textContent = `Order ${order.id}: ${order.item}, ${order.total}`;
  find("#pay").onsubmit = (event) => {
    event.preventDefault();
    localStorage.setItem(`order-${order.id}`, "Paid");
    location.assign("/orders?paid");
  };
}

async function show() {
  const token = localStorage.getItem("token");
  const me = token && (await fetch("/api/me", { headers: { Authorization: `Bearer ${token}` } }));
  if (!me || !me.ok) {
    showLogin();
    return;
  }
  /** @type {Customer} */
  const customer = await me.json();
  const unpaid = customer.orders.find(isUnpaid);
  if (location.pathname === "/pay" && unpaid) {
    showPayment(unpaid);
  } else {
    showOrders(customer);
  }
  if (location.search === "?paid") {
    document.title = "Paid, thank you";
  }
  showAccount(customer);
}

await show();
