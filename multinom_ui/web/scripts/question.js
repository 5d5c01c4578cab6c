// Marks a <lesson-question>. Each of its hidden marks has the interval of answers that it is for.

// Every number that the text can mean: 1,260 has two. Written in the same way, 0.3 and 30% are equal.
function typedNumbers(typed) {
  const text = typed.trim().replace(/[−–]/g, "-").replace(/\s*%$/, "e-2");
  const grouped = /^-?[1-9]\d{0,2}([, ]\d{3})+(\.\d+)?$/.test(text) ? [text.replace(/[, ]/g, "")] : [];
  return [...grouped, text.replace(",", ".")]
    .map((each) => each.split("/").map((part) => (part.trim() ? Number(part) : NaN)))
    .map(([top, bottom = 1, more]) => (more === undefined ? top / bottom : NaN))
    .filter(Number.isFinite);
}

// What was last given for each question, by its text, for a reader who leaves the chapter and returns.
const givenAnswers = new Map();

function markAnswer(question, { typed, pressed }) {
  const form = question.querySelector("form");
  const marks = [...question.querySelectorAll("[role=status] > p")];
  const box = form.querySelector("input");
  const numbers = typedNumbers(typed ?? pressed);
  const fits = ({ dataset: { low, high } }) => numbers.some((number) => low <= number && number <= high);
  const mark = pressed === "answer" ? question.querySelector("p.answer") : (marks.find(fits) ?? marks.at(-1));
  for (const each of marks) each.hidden = each !== mark;
  if (box) {
    box.value = typed;
    form.lastChild.hidden = mark.matches(".right");
  } else for (const button of form.children) button.ariaPressed = button.value === pressed;
}

addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  const question = form.closest("lesson-question");
  if (!question) return;
  event.preventDefault();
  const answer = { typed: form.querySelector("input")?.value, pressed: submitter?.value };
  givenAnswers.set(question.textContent, answer);
  markAnswer(question, answer);
});

class LessonQuestion extends HTMLElement {
  connectedCallback() {
    const answer = givenAnswers.get(this.textContent);
    if (answer) markAnswer(this, answer);
  }
}
customElements.define("lesson-question", LessonQuestion);
