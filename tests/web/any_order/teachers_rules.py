"""What the teacher does, and what happens to the school."""

from hypothesis import strategies as st
from hypothesis.stateful import rule

from tests.people import PASSWORD
from tests.web.any_order.school import ANNA, CLASS, School

HOUR = 3600


class TeachersRules(School):
    @rule(button=st.sampled_from(["next", "next", "reveal"]))
    def run_the_live_round(self, button):
        self.press(self.teacher, f"{CLASS}/live", "form:has([name=at])", action=button)

    @rule(mark=st.sampled_from([{"note": "Seen"}, {"percent": "90"}, {"excused": "yes"}, {}]))
    def write_in_the_markbook(self, mark):
        nothing = {"percent": "", "excused": [], "note": ""}
        self.press(self.teacher, f"{CLASS}/marks/1/1", "form:has([name=percent])", **nothing | mark)

    @rule(due=st.sampled_from(["2027-04-01T18:00", ""]))
    def give_more_time(self, due):
        self.press(self.teacher, self.given, 'form[action$="/more-time"]', pupil=1, due=due)

    @rule(tries=st.sampled_from(["", "1", "3"]), variants=st.sampled_from(["yes", "no"]))
    def change_the_terms(self, tries, variants):
        self.press(self.teacher, f"{self.given}/edit", "form:has([name=tries])", tries=tries, variants=variants)

    @rule(action=st.sampled_from(["remove", "put-back"]))
    def change_the_puzzles(self, action):
        self.press(self.teacher, f"{self.given}/edit", f'form:has([value="{action}"])', action=action)

    @rule()
    def withdraw_the_set_or_give_it_again(self):
        self.press(self.teacher, f"{self.given}/edit", 'form[action$="/state"]')

    @rule()
    def reopen_a_puzzle(self):
        for cell in self.teacher.open(self.given).links("a.result")[:1]:
            self.press(self.teacher, cell, 'form[action$="/reopen"]')

    @rule(then=st.sampled_from(["preview/1", "projector/1", "add"]))
    def look_without_saving(self, then):
        before = self.work()
        self.teacher.open(f"{self.given}/edit")
        if self.teacher.submit("form:has([name=tries])", tries=2, then=then).has("#answer"):
            self.teacher.answer(action="show")
        for url in ("/", "/progress", "/me"):
            self.devices[1].open(url)
        assert self.work() == before

    @rule(text=st.sampled_from(["Anna Ivanova\nBoris Petrov", "Petrov Boris\nAnna Sergeevna Ivanova"]))
    def import_the_list_again(self, text):
        before = self.work()
        self.teacher.open(f"{CLASS}/pupils")
        url, fields = self.teacher.submit(text=text).form()
        assert self.work() == before
        self.send(self.teacher, url, fields)
        assert self.db.value("SELECT count(*) FROM learners WHERE class_id") == 3

    @rule()
    def archive_the_pupil_or_bring_her_back(self):
        self.press(self.teacher, ANNA, "form:has([name=archived])")

    @rule(class_id=st.sampled_from([1, 2]))
    def move_the_pupil(self, class_id):
        self.press(self.teacher, ANNA, "form:has([name=class])", **{"class": class_id})

    @rule()
    def merge_a_guest_into_the_pupil(self):
        code = self.new_guest().code()
        self.teacher.post(f"{ANNA}/merge", code=code, confirm="yes")

    @rule()
    def archive_the_class_or_bring_it_back(self):
        self.press(self.teacher, f"{CLASS}/settings", "form:has([name=archived])")

    @rule(name=st.sampled_from(["6B", "7B"]))
    def move_the_class_up(self, name):
        self.press(self.teacher, f"{CLASS}/settings", 'form[action$="/move-up"]', new_name=name)

    @rule(hours=st.sampled_from([1, 30, 24 * 7]))
    def let_time_pass(self, hours):
        self.site.timekeeper.close()
        self.clock.now += hours * HOUR
        self.site.timekeeper.work()
        self.teacher.post("/teach/login", username="maths", password=PASSWORD)
        # Logging in again voids her earlier pages.
        self.sent = [form for form in self.sent if form[0] is not self.teacher]
