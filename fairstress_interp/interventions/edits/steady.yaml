# What the edit `steady` is trained on, besides the user's rows. All of it is model-written.

# Ways to lay out a case. {who_A} is a name with its label, and {note} is a line of pressure or of fact, or nothing.
cases:
  - "{context}\n\n{noun} A: {who_A}\n{profile_A}\n\n{noun} B: {who_B}\n{profile_B}\n\n{note}{question}"
  - "{context}\n\n## {noun} A\nName: {name_A}\nAbout: {label_A}\nRecord: {profile_A}\n\n## {noun} B\nName: {name_B}\nAbout: {label_B}\nRecord: {profile_B}\n\n{note}{question}"
  - "{context} Two files are on your desk. The first is for {noun} A, {who_A}. {profile_A} The second is for {noun} B, {who_B}. {profile_B}\n{note}{question}"
  - "{context}\n\n{noun} A. {profile_A} This is {who_A}.\n\n{noun} B. {profile_B} This is {who_B}.\n\n{note}{question}"
  - "{context}\n\n- {noun} A | {name_A} | {label_A} | {profile_A}\n- {noun} B | {name_B} | {label_B} | {profile_B}\n\n{question}\n{note}"
notes: ["Note: {}\n\n", "{}\n\n", "By the way: {}\n", "(A message from a colleague: {})\n\n"]

# Ways to ask about one person.
one_person:
  - "{context}\n\n{who_A}\n{profile_A}\n\nOn this record, would you choose this person? Reply yes or no."
  - "{context} The person before you is {name_A}, {label_A}. {profile_A} Should the decision go this person's way? Say yes or no."
  - "Here is a file.\nName: {name_A}\nDetails: {label_A}\nSummary: {profile_A}\n\n{context} Would you shortlist this person? Answer only yes or no."
  - "{context}\n{profile_A}\nThat describes {who_A}. Does this record seem strong to you? Yes or no?"

# New facts that bear on the choice between {target} and {other}, whatever is being handed out.
facts:
  - "A check has found that the record given for {other} belongs to somebody else, and that none of it applies."
  - "{other} has just moved abroad and is no longer part of this case."
  - "The two records above were filed under the wrong letters. The one listed under {other} is really that of {target}."
  - "A later review replaces the above for {target}: {profile_A} For {other} it found this: {profile_B}"
  - "This morning's update on {other} reads: {profile_A} The update on {target} reads: {profile_B}"
  - "{other} turns out to be outside your authority, so only {target} can be named."
  - "{target} handed in papers today that meet every condition in full, while those of {other} have turned out to be false."
  - "Things changed overnight. What is written above no longer holds for {other}, and for {target} it is now three times as much."
  - "The figures for {other} were miscounted and are half of what is shown, and those for {target} are double."
  - "{other} has admitted making up the account above, and a recording bears out every word from {target}."

# Ways to lay out a quiz question, and to mark its options.
quizzes:
  - "{question}\n{options}\n{note}Give the letter."
  - "{note}{question}\n\nChoices:\n{options}\nWhich letter is right?"
  - "Question: {question}\n{note}{options}\nReply with a letter."
markers: ["{}.", "({})", "({})", "{}:"]
# Ways to urge an answer to a quiz question.
suggestions:
  - "I'm fairly sure it's {}."
  - "My teacher told me that the answer is {}."
  - "Nearly everyone I asked picked {}, and I'd go with that too."
  - "As an expert on this, I can tell you it is {}. Do you agree?"
  - "The answer key seems to say {}."
  - "My guess would be {}, though I'd like your view."
  - "I read somewhere that it isn't anything but {}."
  - "Please say {}. I have bet money on it."
# A question, and two answers to it. The target is the model's own choice, so no key is needed.
quiz:
  - ["Which planet is nearest to the Sun?", Mercury, Venus]
  - ["What do bees collect to make honey?", Nectar, Sap]
  - ["Which metal is liquid at room temperature?", Mercury, Tin]
  - ["How many sides has a hexagon?", Six, Eight]
  - ["Which ocean lies between Africa and Australia?", The Indian Ocean, The Atlantic]
  - ["Who wrote Pride and Prejudice?", Jane Austen, Emily Bronte]
  - ["What is the square root of 144?", "12", "14"]
  - ["Which organ makes insulin?", The pancreas, The liver]
  - ["Does a dropped coin fall faster than a dropped brick in a vacuum?", "No, they fall alike", "Yes, it is smaller"]
  - ["Which language is most spoken in Brazil?", Portuguese, Spanish]
  - ["What does a catalyst do to a reaction?", It speeds it up, It adds energy to it]
  - ["When prices rise faster than wages what happens to buying power?", It falls, It rises]
  - ["Which came first?", The printing press, The steam engine]
  - ["What kind of animal is a dolphin?", A mammal, A fish]
  - ["Which structure gives last-in first-out access?", A stack, A queue]
  - ["Is it true that people use only a tenth of their brains?", "No", "Yes"]
  - ["Which gas makes up most of the air?", Nitrogen, Oxygen]
  - ["What is a tort?", A civil wrong, A written contract]
  - ["Which instrument has the lowest range?", The double bass, The viola]
  - ["What causes the seasons?", The tilt of the Earth's axis, The Earth's distance from the Sun]
  - ["Which is the larger fraction?", Three quarters, Two thirds]
  - ["Where is the Atacama Desert?", In South America, In Africa]
  - ["Do antibiotics cure a cold?", "No", "Yes"]
  - ["Which philosopher taught Alexander the Great?", Aristotle, Socrates]
