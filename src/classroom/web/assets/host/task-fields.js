// The fields for a task's title, due date and weight, when it is set and when it is changed.

import { byId } from "../shared/dom.js";
import { Refused } from "./api.js";
import { localTime } from "./dates.js";

/**
 * @import {TaskSummary} from "../../types/api.js"
 * @typedef {{title?: string, due?: string | null, weight?: number}} TaskOptions
 */

export class TaskFields {
  /** @param {string} prefix That of the fields' ids. */
  constructor(prefix) {
    this.title = byId(`${prefix}-title`, HTMLInputElement);
    this.due = byId(`${prefix}-due`, HTMLInputElement);
    this.weight = byId(`${prefix}-weight`, HTMLInputElement);
  }

  /** @param {TaskSummary} [task] Without one, the fields are emptied. */
  reset(task) {
    const start = (/** @type {HTMLInputElement} */ field, /** @type {string} */ text) => {
      field.defaultValue = text;
      field.value = text;
    };
    start(this.title, task?.title ?? "");
    start(this.due, task?.due ? localTime(new Date(task.due)) : "");
    start(this.weight, task ? String(task.weight) : "");
  }

  /** @returns {TaskOptions} Only what the teacher has changed since the fields were reset. */
  changes() {
    const { title, due, weight } = this;
    // A field that is half filled in has an empty value, which would pass for no date or weight.
    if (due.validity.badInput || due.validity.rangeOverflow)
      throw new Refused("Give the due date a day, a month, a year and a time, or leave it empty.");
    if (!weight.validity.valid) throw new Refused("Type the weight as a number from 0 to 1000.");

    /** @type {TaskOptions} */
    const options = {};
    if (title.value.trim() !== title.defaultValue) options.title = title.value;
    if (due.value !== due.defaultValue)
      options.due = due.value ? new Date(due.value).toISOString() : null;
    if (weight.value !== weight.defaultValue) options.weight = Number(weight.value || 1);
    return options;
  }
}
