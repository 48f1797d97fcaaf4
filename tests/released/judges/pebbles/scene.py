from turnkit.viewer.scene import Scene, Shot


class PebblesScene(Scene):
    def __init__(self, referee):
        super().__init__(referee)
        self.rows = referee.pile // 10 + 1

    def shoot(self):
        pile = self.referee.pile
        grid = [[int(10 * row + column < pile) for column in range(10)] for row in range(self.rows)]
        return Shot(grid, None, self.referee.scores())


SCENE = PebblesScene
