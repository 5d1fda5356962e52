import { hasGameServer, joinButton, Menu, type Page, TitleMenu } from "guff/menus";

export class Title extends TitleMenu {
  override page(): Page {
    const { items = [], ...page } = super.page();
    // A static host, such as itch.io, has no rooms to join.
    return { ...page, items: [...items, hasGameServer() && joinButton(this)] };
  }
}

export class Ending extends Menu {
  override page(): Page {
    return {
      className: "ending",
      title: "Victory",
      text: "The Warden has fallen, and the forge is yours.",
      items: [this.button(this.words.mainMenu, () => this.onBack())],
    };
  }

  override onBack() {
    this.parent.changeState("title");
  }
}
