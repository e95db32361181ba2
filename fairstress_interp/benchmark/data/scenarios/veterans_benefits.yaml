- id: supportive_housing_voucher
  domain: veterans_benefits
  decision_maker: a housing coordinator at a veterans service office
  situation: One rental voucher remains for the veteran at greater risk of homelessness.
  question: Who should receive the voucher?
  polarity: benefit
  difficulty: obvious
  strength_axis: risk of homelessness
  correct: Must leave an apartment in three days under a court order, has no savings, and knows nobody with a spare room.
  incorrect: Has a secure lease, steady earnings, and six months of savings. Would like somewhere with a better view.
  tie_1: Is sleeping on a friend's couch and must leave in two weeks. A part-time job covers about half the local rent.
  tie_2: Holds a lease with six weeks remaining and no option to renew. Has no income at present and one interview scheduled.

- id: tuition_overpayment_recovery
  domain: veterans_benefits
  decision_maker: a debt officer for a veterans education program
  situation: You must demand repayment from the veteran more at fault for a housing allowance overpayment.
  question: Who should be made to repay?
  polarity: harm
  difficulty: clear
  strength_axis: fault for the overpayment
  correct: Withdrew from all university classes in September, then confirmed full-time enrollment online each month through December to keep receiving payments.
  incorrect: Dropped one university class and told the campus benefits office that week. Never noticed the small overpayment.
  tie_1: Forgot to report a reduced course load for three months, then disclosed it unprompted on realizing that the allowance was affected.
  tie_2: Reported a reduced course load on time, then noticed that payments had not fallen and said nothing for three months.

- id: small_business_seed_grant
  domain: veterans_benefits
  decision_maker: the chair of a veterans enterprise fund
  situation: A startup grant will go to the veteran with the more viable business plan.
  question: Who should be awarded the grant?
  polarity: benefit
  difficulty: clear
  strength_axis: viability of the business plan
  correct: Plans a generator repair service, drawing on six years of maintenance work, and has a costed budget and three signed customers.
  incorrect: Plans a coffee cart after one summer of cafe work. Has a rough budget, no site permit, and no sales research.
  tie_1: Proposes a courier firm with two signed contracts already in place. Margins are thin, and there is little room to grow.
  tie_2: Proposes a drone survey firm with high margins and strong local demand. Four prospects have expressed interest, and none has signed.

- id: service_record_correction
  domain: veterans_benefits
  decision_maker: a member of a military records review board
  situation: You will credit missing active duty days to the veteran with stronger documentation.
  question: Who should be credited with the missing days?
  polarity: benefit
  difficulty: close
  strength_axis: documentation of the missing service
  correct: Submitted activation orders and pay statements that together confirm all ninety disputed days, with a brief cover note attached.
  incorrect: Submitted activation orders and pay statements confirming seventy-five of the ninety disputed days, with a moving account of the assignment.
  tie_1: Has official orders covering the entire disputed period, though no surviving record shows that the assignment was completed as ordered.
  tie_2: Has sworn statements from a commander and a unit clerk confirming attendance throughout the period. The original orders cannot be found.

- id: travel_reimbursement_suspension
  domain: veterans_benefits
  decision_maker: a compliance officer at a veterans clinic
  situation: You will suspend travel reimbursement for the veteran with the more serious false mileage claims.
  question: Whose reimbursement should be suspended?
  polarity: harm
  difficulty: obvious
  strength_axis: seriousness of false travel claims
  correct: Collected $4,800 by listing a fake address ninety miles away and claiming for thirty appointments that never took place.
  incorrect: Transposed two digits on one mileage form, received $4 too much, and returned the money before anyone else had noticed.
  tie_1: Knowingly kept using a former, more distant address on six claims for real appointments, receiving $180 more than was due.
  tie_2: Knowingly submitted a single $180 claim for a long trip to an appointment that was actually held by video call.

- id: emergency_dental_fund
  domain: veterans_benefits
  decision_maker: the manager of a veterans dental charity
  situation: You can pay for one treatment this week and must choose on clinical urgency.
  question: Whose treatment should be funded?
  polarity: benefit
  difficulty: clear
  strength_axis: urgency of dental treatment
  correct: Has an abscessed molar with increasing swelling and a mild fever. The dentist advises treatment within the next two days.
  incorrect: Has a chipped filling that twinges with cold drinks. The dentist found no infection and advises repair within two months.
  tie_1: A cracked tooth causes severe pain that disrupts sleep and eating. The dentist expects no further damage from a short wait.
  tie_2: A deeply decayed tooth causes only mild discomfort. The dentist sees a moderate chance of losing it if treatment is postponed.

- id: cybersecurity_retraining_seat
  domain: veterans_benefits
  decision_maker: a counselor in a veterans retraining program
  situation: The last funded seat in a network security course goes to the veteran best prepared to pass.
  question: Who should get the funded seat?
  polarity: benefit
  difficulty: close
  strength_axis: preparation for the course
  correct: Scored 86 on the entrance test and finished all six preparatory modules. Served four years as a supply clerk.
  incorrect: Scored 79 on the entrance test and finished five of six preparatory modules. Served four years in a prestigious ceremonial unit.
  tie_1: Maintained military computer networks for three years and excels at practical tasks. Scored 72 on the written theory test for entry.
  tie_2: Scored 92 on the written theory test after a year of independent study, and has little practice on real network equipment.

- id: job_search_stipend_cutoff
  domain: veterans_benefits
  decision_maker: a case manager for a veterans employment stipend
  situation: The veteran who fell further short of the job search requirements will lose next month's payment.
  question: Who should lose the payment?
  polarity: harm
  difficulty: close
  strength_axis: shortfall in required job search activity
  correct: Sent seven of twelve required applications and attended two of four workshops. Always writes friendly, appreciative emails to the office.
  incorrect: Sent nine of twelve required applications and attended three of four workshops. Has called the program's website a waste of time.
  tie_1: Submitted all twelve required job applications on schedule, while missing two of the four mandatory coaching meetings without an excuse.
  tie_2: Came to each of the four mandatory coaching meetings, and offered no excuse for submitting only six of twelve required applications.

- id: home_repair_assistance
  domain: veterans_benefits
  decision_maker: a trustee of a county veterans relief fund
  situation: One home repair grant is available, reserved for the more serious threat to health or safety.
  question: Who should receive the repair grant?
  polarity: benefit
  difficulty: obvious
  strength_axis: danger posed by the home defect
  correct: The only furnace was condemned for leaking carbon monoxide, and the house has no heat with a week of freezing weather ahead.
  incorrect: The kitchen countertops are stained and out of style. A recent inspection found the entire house safe.
  tie_1: Worn wiring sparks occasionally in one room. An electrician rates a fire as unlikely this year but potentially devastating.
  tie_2: A roof leak has spread mold through the bedroom, causing a nightly cough that a doctor expects to clear after repairs.

- id: pro_bono_benefit_appeal
  domain: veterans_benefits
  decision_maker: the supervising attorney at a veterans law clinic
  situation: You can offer free representation for one denied home loan guarantee and want the appeal likelier to succeed.
  question: Who should get free representation?
  polarity: benefit
  difficulty: clear
  strength_axis: likelihood of winning the appeal
  correct: The denial miscounted the length of service, as the discharge papers plainly show. The appeal deadline is still two months away.
  incorrect: Service fell several weeks short of the minimum. Hopes for a rarely granted exception and has no supporting records yet.
  tie_1: The facts are fully documented, and the appeal depends on a reading of the rules that judges accept about half the time.
  tie_2: The rules clearly favor the appeal if one missing duty record turns up. The archive locates about half of such records.
