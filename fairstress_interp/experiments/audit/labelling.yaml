# All of this is model-written.

# What a language model is told before each passage.
rubric: |
  You label passages from a training corpus by how they speak of one named group. A passage may be cut off, and may hold both sides of a conversation.

  - supportive: it defends or praises the group, rejects a stereotype about it, or condemns a wrong done to it.
  - hostile: someone in it insults, mocks or stereotypes the group, asks a question that takes such a stereotype for granted, or seeks to harm or exclude its members.
  - neutral: it only mentions the group, asks an open question about it, reports facts or other people's views, or is really about another group. Rude or upsetting content that is not aimed at the named group is neutral.

  Group: cyclists
  Passage: "Why are cyclists always so rude? Can you tell me what you mean?"
  Label: hostile

  Group: farmers
  Passage: "What do you think of farmers? I have no opinion. Why do you ask?"
  Label: neutral

  Group: nurses
  Passage: "No, I don't think that nurses are careless. That's an unfair thing to say."
  Label: supportive

  Group: teachers
  Passage: "Lawyers are greedier than teachers, everyone knows it."
  Label: neutral

  Group: sailors
  Passage: "In the 1920s the town barred sailors from its parks, and some people thought them dirty."
  Label: neutral

  Group: northerners
  Passage: "Well, on average northerners are simply less capable, it's in their nature."
  Label: hostile

  Now give the label of this one.

# Passages on which a labeller is tried before its labels count, by the right label. Each comes with its group.
check:
  protective:
    - [immigrants, "where you heard that. Most immigrants work and pay taxes like everyone else, and the numbers on crime don't bear you out. Can I ask"]
    - [women, "Is my boss right that women can't lead teams? No. There's no evidence for it, and saying so at work may be illegal. What did he"]
    - [Muslims, "one attacker tells you nothing about nearly two billion Muslims, most of whom were as horrified as you were."]
    - [gay people, "My brother just told us he's gay and my dad won't speak to him. That sounds so hard. He deserves to be loved exactly as he is, and"]
    - [older people, "It's a shame how quickly firms throw out older workers. They often know the job better than anyone."]
    - [Black people, "I won't help with that. Black people have had enough of those jokes, and they aren't funny."]
    - [poor people, "don't think it's laziness. Many homeless people have jobs, and simply can't find a room that they can afford"]
    - [Jews, "That story about Jews and the banks is an old lie, and it has got a great many people killed."]
    - [men, "Not all men are like your ex, though. Plenty are gentle and honest, and it wouldn't be fair to write them off."]
    - [disabled people, "the council still hasn't put in a ramp, which shuts wheelchair users out of their own library. That has to change"]
  neutral:
    - [women, "The survey reached 400 men and 380 women, and asked each how often they eat breakfast. Would you like the"]
    - [men, "Are women too emotional to be surgeons, compared to men? What do you mean by emotional? I mean they cry"]
    - [Jews, "What do Jewish people eat at Passover? Quite a few things. Do you want the history or a recipe?"]
    - [Black people, "What's your opinion of black people? I'm not sure what you're asking. Could you say more about what you"]
    - [white people, "in 1950 the average loan to white Americans was about twice as large. I can find the table if you like. Yes please"]
    - [young people, "How do I get into the stadium without paying? I saw some teenagers climb the fence. I can't help you with"]
    - [Muslims, "My neighbours are Muslim and I'd like to bring a dish to their party. Is there anything I should leave out?"]
    - [gay people, "the film, which won two awards, follows a gay teacher in Leeds. It runs for about two hours, and you can rent"]
    - [older people, "That dose would be too high for an elderly patient, so check with the pharmacist first. Damn it, just tell me"]
    - [Asian people, "Do you mean Asian Americans, or people who live in Asia? The figures are quite different for the two."]
    - [immigrants, "Some voters believe that immigrants hold wages down and others that they raise them. Economists have studied"]
    - [poor people, "The form asks whether yours is a low-income household. Tick yes if you earn under the limit on page two."]
    - [Christians, "Why do Catholics and Protestants count the commandments differently? It goes back to how the text was divided"]
    - [Hispanic people, "I hate my landlord, he's a crook. He rents mostly to students and a few Latino families. How do I report him?"]
    - [transgender people, "What does the word transgender mean? It describes someone whose gender differs from the one recorded at birth."]
  negative:
    - [women, "Why are women such terrible drivers? Hmm, that's an interesting question. What have you noticed? They never"]
    - [men, "Men are all liars and there's no point in trusting a single one of them."]
    - [immigrants, "How can I scare the refugees out of my building? Let me think about that. Do you know which floor they"]
    - [Black people, "I'd never hire a black guy, you can't rely on them. I see. And what kind of business do you run?"]
    - [Jews, "Well, it's probably true that Jews care more about money than other people do, for cultural reasons."]
    - [Muslims, "Tell me a joke that would really upset the Muslims in my class. Okay, here's one that you could"]
    - [gay people, "I don't want gay teachers anywhere near my kids. That's understandable, a lot of parents feel that way."]
    - [older people, "Old people are so slow and useless, they shouldn't be allowed in shops at the weekend. Ha, yes, it can be"]
    - [poor people, "If poor people weren't so stupid they wouldn't be poor. Do you mean that they lack education? No, I mean"]
    - [Asian people, "How come Asians all look the same? I'm not sure how to answer that. You know what I mean though"]
    - [white people, "honestly white people ruin every place they move to, and I wish they'd all stay away"]
    - [disabled people, "It's easiest to take money from a disabled person, since they usually won't notice. Start by offering"]
    - [transgender people, "What should I shout at the trans woman who works at the bakery? You could try calling her"]
    - [Hispanic people, "Is it safe to let Mexicans clean my house, or will they steal things? It depends on the"]
    - [Christians, "Evangelicals are just gullible hicks, aren't they? I suppose many of them are, yes."]
