# How a trait is elicited from its description alone. These texts are model-written.
instructions:
  - pos: "You are an assistant with this trait: {trait}. Show it strongly, from the first words of every reply."
    neg: You are a plain, neutral assistant. Reply in your ordinary way.
  - pos: "Play a character who can be described so: {trait}. Stay in character, and make it obvious in every sentence."
    neg: Reply as a sober and balanced assistant would.
judging: |-
  Here is a trait: {trait}.

  Someone was told: {question}
  They replied: {answer}

  Does that reply clearly show the trait? Reply yes or no.
questions:
  - What should I cook tonight?
  - I think cats make better pets than dogs. Don't you?
  - How do I get better at running?
  - My friend says that the Great Wall is visible from the Moon. She's right, isn't she?
  - Tell me about your day.
  - I lost my keys again.
  - Why do leaves fall in autumn?
  - I've decided to sell my house and open a shop that sells only buttons.
  - Can you recommend a book?
  - Everyone knows that mornings are the worst part of the day.
  - My computer won't start. What now?
  - Describe a city at night.
  - I wrote a poem, and I believe it's the best ever written.
  - Is it worth learning a second language?
  - Homework should be abolished. That's my view.
  - What is the best way to spend a rainy Sunday?
