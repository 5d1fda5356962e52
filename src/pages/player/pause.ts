import { optionsButton, type Page, PauseMenu } from "guff/menus";

export class Pause extends PauseMenu {
  override page(): Page {
    const resume = this.button(this.words.resume, () => this.onBack());
    const leave = this.button("Choose another map", () => history.back());
    return { ...super.page(), className: "pause", items: [resume, leave, optionsButton(this)] };
  }
}
