package parse_test

import "testing"

func TestAnyOrder(t *testing.T) {
	type freedom struct{ many, anyOrder bool }
	for sentence, want := range map[string]freedom{
		"Print the divisors in any order.":                                                                {true, true},
		"You can return the answer in any order.":                                                         {true, true},
		"The answer may be returned in any order.":                                                        {true, true},
		"The order of the output does not matter.":                                                        {true, true},
		"Print them in any order. If there are several answers, print any of them.":                       {true, false},
		"Return a list of all the cells from which water can reach both of the two oceans, in any order.": {true, true},
		"You may do the operations in any order.":                                                         {},
	} {
		task := mustParse(t, sentence+"\n\nInput\n\nThe only line contains an integer n (1 <= n <= 9).\n\nOutput\n\nThe numbers.", nil).Task
		if got := (freedom{task.ManyAnswers, task.AnyOrder}); got != want {
			t.Errorf("%s: got %+v", sentence, got)
		}
	}
}
