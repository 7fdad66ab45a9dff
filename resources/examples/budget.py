import tensorflow as tf


@tf.function
def budget_left(costs, budget):
    spent = 0
    for cost in costs:
        after = spent + cost
        if after > budget:
            break
        spent = after
    return budget - spent
