/-! ## Notation for moments -/

section
-- A random quantity is a function of the outcome `ω : Ω`.
variable {Ω : Type}

/-- All that is assumed of an expectation: it is linear, and the mean of 1 is 1. -/
structure IsExpectation (E : (Ω → K) → K) : Prop where
  linear : Linear E
  one : E (fun _ => 1) = 1

def Var (E : (Ω → K) → K) (X : Ω → K) : K := E fun ω => (X ω - E X) ^ 2
def Cov (E : (Ω → K) → K) (X Y : Ω → K) : K := E fun ω => (X ω - E X) * (Y ω - E Y)

/-! ## Lemmas on moments -/

variable {E : (Ω → K) → K} {X Y : Ω → K} {v : K}

theorem IsExpectation.cov (h : IsExpectation E) :
    Cov E X Y = E (fun ω => X ω * Y ω) - E X * E Y := by
  have : (fun ω => (X ω - E X) * (Y ω - E Y))
      = fun ω => X ω * Y ω + -E Y * X ω + -E X * Y ω + E X * E Y * 1 := by funext ω; grobner
  rw [Cov, this, h.linear.next (h.linear.next (h.linear.next rfl)), h.one]; grobner
theorem IsExpectation.var (h : IsExpectation E) : Var E X = E (fun ω => X ω ^ 2) - E X ^ 2 := by
  simp only [Var, Lean.Grind.Semiring.pow_two]; exact h.cov
theorem IsExpectation.square (h : IsExpectation E) (hv : Var E X = v) :
    E (fun ω => X ω ^ 2) = v + E X ^ 2 := by
  rw [← hv, h.var]; grobner
theorem IsExpectation.product (h : IsExpectation E) (hc : Cov E X Y = 0) :
    E (fun ω => X ω * Y ω) = E X * E Y := by
  rw [h.cov] at hc; grobner
theorem IsExpectation.rows (h : IsExpectation E) (Z : Int → Ω → K) {i j : Int}
    (hc : i ≠ j → Cov E (Z i) (Z j) = 0) :
    E (fun ω => Z i ω * Z j ω)
      = E (Z i) * E (Z j) + δ i j * (E (fun ω => Z i ω ^ 2) - E (Z i) ^ 2) := by
  by_cases hij : i = j
  · subst hij; simp only [Delta.same, Lean.Grind.Semiring.pow_two]; grobner
  · rw [Delta.apart hij, h.product (hc hij)]; grobner
theorem IsExpectation.sum (h : IsExpectation E) {a b : Int} {f : Ω → Int → K} :
    E (fun ω => X ω * sum a b (f ω)) = sum a b fun i => E fun ω => X ω * f ω i := by
  induction b using Sum.induct a with
  | empty b hb =>
    simp only [Sum.empty hb, Lean.Grind.CommSemiring.mul_comm _ (0 : K), h.linear.scale]; grobner
  | step b hb ih =>
    simp only [Sum.last ⟨hb, rfl⟩, Lean.Grind.Semiring.left_distrib, h.linear.add, ih]
end

/-- The expectation over outcomes 1, 2, ... that have these probabilities. -/
def finite (chances : List Rat) (X : Int → Rat) : Rat :=
  ∑ ω from 1 to chances.length, column chances ω * X ω

theorem IsExpectation.finite {chances : List Rat} (h : finite chances (fun _ => 1) = 1) :
    IsExpectation (finite chances) := by
  refine ⟨⟨fun f g => ?_, fun c f => ?_⟩, h⟩
  · exact (Sum.congr (by intros; grobner)).trans (Sum.linear.add _ _)
  · exact (Sum.congr (by intros; grobner)).trans (Sum.linear.scale _ _)
